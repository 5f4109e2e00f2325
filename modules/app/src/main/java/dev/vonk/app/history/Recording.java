package dev.vonk.app.history;

import dev.vonk.app.history.RunStatus.Work;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.metric.HitRate;
import dev.vonk.engine.Engine;
import dev.vonk.engine.events.CachedData;
import dev.vonk.engine.events.Event;
import dev.vonk.engine.events.Events;
import dev.vonk.formats.cache.ColumnCache;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/// Folds the events of a run into the records of its jobs and its totals. For one thread at a time.
final class Recording {
    private static final int LONGEST_NAME = 300;
    private static final int MOST_CACHED = 200;
    private static final int TASKS_IN_LINE = 200;

    final JobStore store = new JobStore();
    private final Engine engine;
    private final RunInfo info;
    private final Consumer<LogLine> log;
    private final Map<Long, JobRecording> running = new LinkedHashMap<>();
    private final Map<String, Work> executors = new HashMap<>();
    private final Map<State, Long> endedJobs = new EnumMap<>(State.class);
    private final Redaction redaction;
    private String name;
    /// For the history, as sessions drop all that they have cached when they end.
    private List<CachedData> lastCached = List.of();

    /// @param log gets the jobs and tasks that have ended
    Recording(Engine engine, String command, long started, Consumer<LogLine> log) {
        this.engine = engine;
        this.log = log;
        redaction = new Redaction(engine.settings());
        name = redaction.settings().getOrDefault("spark.app.name", "");
        info = new RunInfo(
                RunInfo.FORMAT, command, started, system(), redaction.settings(), defaults(engine.settings()));
    }

    /// The environment and the JVM's arguments are left out, as they may hold anything.
    private static Map<String, String> system() {
        Map<String, String> system = new LinkedHashMap<>();
        system.put(
                "Vonk", Objects.requireNonNullElse(Recording.class.getPackage().getImplementationVersion(), "unknown"));
        system.put("Java", System.getProperty("java.version") + ", " + System.getProperty("java.vendor"));
        system.put("Operating system", System.getProperty("os.name") + ", " + System.getProperty("os.arch"));
        system.put("Working folder", System.getProperty("user.dir"));
        return system;
    }

    private static Map<String, String> defaults(Settings settings) {
        Map<String, String> defaults = new TreeMap<>();
        for (Setting<?> setting : Setting.all()) {
            if (!settings.isExplicit(setting)) {
                settings.lookUp(setting.key()).ifPresent(value -> defaults.put(setting.key(), value));
            }
        }
        return defaults;
    }

    RunInfo info() {
        return info;
    }

    void apply(Event event) {
        long id = event.job().id();
        if (event instanceof Event.JobStarted started) {
            running.put(id, new JobRecording(started, executors, store.mostTasksOfJob()));
        } else if (event instanceof Event.JobEnded && running.remove(id) instanceof JobRecording job) {
            job.apply(event);
            JobRecord record = publish(job);
            endedJobs.merge(record.state(), 1L, Long::sum);
            log.accept(LogLine.of(record));
        } else if (running.get(id) instanceof JobRecording job) {
            job.apply(event);
        }
    }

    /// Brings the store up to date with the jobs that are running, and returns them.
    List<JobRecord> publishRunning() {
        List<JobRecord> records = new ArrayList<>();
        running.values().forEach(job -> records.add(publish(job)));
        return records;
    }

    private JobRecord publish(JobRecording job) {
        JobRecord record = job.record();
        List<TaskRecord> tasks = job.takeTasks();
        for (int from = 0; from < tasks.size(); from += TASKS_IN_LINE) {
            log.accept(LogLine.of(record.id(), tasks.subList(from, Math.min(tasks.size(), from + TASKS_IN_LINE))));
        }
        store.add(record.id(), tasks);
        store.put(record);
        name = record.settings().getOrDefault("spark.app.name", name);
        return record;
    }

    boolean isIdle() {
        return running.isEmpty();
    }

    /// Returns whether the job was running.
    boolean cancel(long id) {
        JobRecording job = running.get(id);
        if (job != null) {
            job.trace().cancel();
        }
        return job != null;
    }

    RunStatus status(boolean ended) {
        Map<State, Long> jobs = new EnumMap<>(State.class);
        jobs.putAll(endedJobs);
        jobs.put(State.RUNNING, (long) running.size());
        List<CachedData> cached =
                engine.cached().stream().limit(MOST_CACHED).map(this::shown).toList();
        lastCached = cached.isEmpty() ? lastCached : cached;
        Runtime heap = Runtime.getRuntime();
        MemoryPool managed = MemoryPool.PROCESS;
        return new RunStatus(
                Events.now(),
                name,
                ended,
                jobs,
                engine.events().executors().stream()
                        .map(each -> new RunStatus.Executor(shown(each), executors.getOrDefault(each.id(), Work.NONE)))
                        .toList(),
                new RunStatus.Memory(
                        heap.totalMemory() - heap.freeMemory(),
                        heap.maxMemory(),
                        managed.used(),
                        managed.peak(),
                        managed.limit()),
                new RunStatus.Cache(
                        ColumnCache.PROCESS.bytes(), HitRate.COLUMN_CACHE.hits(), HitRate.COLUMN_CACHE.misses()),
                new RunStatus.Cache(-1, HitRate.DISK_CACHE.hits(), HitRate.DISK_CACHE.misses()),
                ended && cached.isEmpty() ? lastCached : cached);
    }

    private Events.Executor shown(Events.Executor executor) {
        return new Events.Executor(
                executor.id(),
                executor.host(),
                executor.cores(),
                executor.memory(),
                executor.added(),
                executor.removed(),
                redaction.of(executor.reason(), LONGEST_NAME));
    }

    private CachedData shown(CachedData data) {
        return new CachedData(
                data.kind(),
                redaction.of(data.name(), LONGEST_NAME),
                data.partitions(),
                data.cachedPartitions(),
                data.rows(),
                data.bytes(),
                data.hits(),
                data.misses());
    }
}
