package dev.vonk.app.ui;

import dev.vonk.app.history.RunStatus;
import dev.vonk.app.history.RunStatus.Work;
import dev.vonk.app.history.State;
import dev.vonk.engine.events.CachedData;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.function.Function;

/// A run's status in Prometheus's text format.
final class Prometheus {
    private final RunStatus status;
    private final StringBuilder text = new StringBuilder();
    private String family = "";

    private Prometheus(RunStatus status) {
        this.status = status;
    }

    static String text(RunStatus status) {
        Prometheus metrics = new Prometheus(status);
        metrics.jobs();
        metrics.tasks();
        metrics.memory();
        return metrics.text.toString();
    }

    private void jobs() {
        family("jobs_running", "Jobs that are running.").value(status.jobs().getOrDefault(State.RUNNING, 0L));
        family("jobs_total", "Jobs that have ended.");
        for (State state : State.values()) {
            if (state != State.RUNNING) {
                value(
                        "state",
                        state.name().toLowerCase(Locale.ROOT),
                        status.jobs().getOrDefault(state, 0L));
            }
        }
        family("executors", "Executors that are there now, the driver among them.")
                .value(status.executors().stream()
                        .filter(each -> each.info().removed() == 0)
                        .count());
    }

    private void tasks() {
        byExecutor("tasks_running", "Tasks that are running.", Work::running);
        byExecutor("tasks_succeeded_total", "Tasks that have succeeded.", Work::succeeded);
        byExecutor("tasks_failed_total", "Tasks that have failed.", Work::failed);
        byExecutor("task_seconds_total", "Time that ended tasks took.", work -> BigDecimal.valueOf(work.time(), 6));
        byExecutor(
                "input_rows_total",
                "Rows read from tables.",
                work -> work.amounts().inputRows());
        byExecutor(
                "input_bytes_total",
                "Bytes read from files.",
                work -> work.amounts().inputBytes());
        byExecutor(
                "shuffle_read_bytes_total",
                "Bytes read from shuffles.",
                work -> work.amounts().shuffleReadBytes());
        byExecutor(
                "shuffle_write_bytes_total",
                "Bytes written to shuffles.",
                work -> work.amounts().shuffleWriteBytes());
        byExecutor(
                "spilled_bytes_total",
                "Bytes that tasks wrote to disk for want of memory.",
                work -> work.amounts().spilledBytes());
    }

    private void memory() {
        RunStatus.Memory memory = status.memory();
        family("heap_bytes", "The JVM's heap in use.").value(memory.heap());
        family("heap_limit_bytes", "The most that the heap may grow to.").value(memory.heapLimit());
        family("managed_memory_bytes", "Memory that operators and caches have reserved.")
                .value(memory.managed());
        family("managed_memory_limit_bytes", "Past this, operators spill.").value(memory.managedLimit());
        family("column_cache_bytes", "The size of the column cache.")
                .value(status.columnCache().bytes());
        family("cached_data_bytes", "The size of cached DataFrames and RDDs.")
                .value(status.cached().stream().mapToLong(CachedData::bytes).sum());
        byCache("cache_hits_total", "Reads that a cache served.", RunStatus.Cache::hits);
        byCache("cache_misses_total", "Reads that a cache could not serve.", RunStatus.Cache::misses);
    }

    private void byExecutor(String name, String help, Function<Work, Number> amount) {
        family(name, help);
        status.executors().forEach(each -> value("executor", each.info().id(), amount.apply(each.work())));
    }

    private void byCache(String name, String help, Function<RunStatus.Cache, Number> amount) {
        family(name, help);
        value("cache", "column", amount.apply(status.columnCache()));
        value("cache", "disk", amount.apply(status.diskCache()));
    }

    private Prometheus family(String name, String help) {
        family = "vonk_" + name;
        text.append("# HELP " + family + " " + help + "\n# TYPE " + family
                + (name.endsWith("_total") ? " counter\n" : " gauge\n"));
        return this;
    }

    private void value(Number value) {
        text.append(family + " " + value + "\n");
    }

    private void value(String label, String labelValue, Number value) {
        String escaped = labelValue.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
        text.append(family + "{" + label + "=\"" + escaped + "\"} " + value + "\n");
    }
}
