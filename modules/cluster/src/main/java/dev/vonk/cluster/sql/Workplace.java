package dev.vonk.cluster.sql;

import dev.vonk.cluster.carrier.TaskHost;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.spill.SpillFolders;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/// What a query's settings mean on an executor, for one of Spark's tasks.
public final class Workplace implements TaskContext.Monitor {
    private final Settings settings;
    private final TaskHost host;
    private long scanned;

    public Workplace(Settings settings, TaskHost host) {
        this.settings = settings;
        this.host = host;
    }

    /// Those that executors read. The others may hold credentials that no task needs.
    public static Settings needed(Settings all) {
        Map<String, String> values = new HashMap<>(all.values());
        values.keySet()
                .retainAll(Stream.of(Setting.BATCH_SIZE, Setting.FORCE_SPILL, Setting.OPTIMIZER, Setting.EXCLUDED_RULES)
                        .map(Setting::key)
                        .toList());
        return new Settings(values);
    }

    TaskHost host() {
        return host;
    }

    public MemoryPool newPool() {
        return settings.get(Setting.FORCE_SPILL) ? MemoryPool.PROCESS.starvedChild() : MemoryPool.PROCESS.child();
    }

    public SpillFolders folders() {
        return new SpillFolders(host.localFolders());
    }

    TaskContext newContext(int partition, Scratch scratch, MemoryPool memory) {
        return new TaskContext(partition, settings.get(Setting.BATCH_SIZE), scratch, memory, folders(), this);
    }

    @Override
    public void checkCancelled() {
        if (host.isKilled()) {
            throw VonkException.execution("OPERATION_CANCELED", "The task was stopped.", null);
        }
    }

    @Override
    public void scanned(long rows) {
        scanned += rows;
    }

    long scannedRows() {
        return scanned;
    }
}
