package dev.vonk.engine.adaptive;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;

/// How much of a shuffle one task should get. Partitions that the user can see are sized in bytes, as Spark sizes
/// them. The engine's own are sized in rows, for the processor's cache, unless the user has set Spark's sizes.
public record TaskSizes(Settings settings, int slots, int batchSize) {
    /// A reduce task of this many batches keeps its hash table or its sort in the cache.
    private static final int BATCHES_PER_TASK = 32;
    /// Below this, another task costs more than it saves.
    private static final int FEWEST_BATCHES_PER_TASK = 2;

    private static final int TASKS_PER_SLOT = 4;
    private static final long BYTES_PER_TASK = 8 << 20;

    public TaskSizes(Settings settings, int slots) {
        this(settings, slots, settings.get(Setting.BATCH_SIZE));
    }

    /// Up to this many rows, any plan is quick.
    public long largeRows() {
        return (long) BATCHES_PER_TASK * batchSize;
    }

    /// Enough to keep every slot busy until near the end.
    public int plentyOfTasks() {
        return TASKS_PER_SLOT * slots;
    }

    /// How many of `rows` one task should get.
    public long targetRows(long rows) {
        return Math.clamp(rows / plentyOfTasks(), (long) FEWEST_BATCHES_PER_TASK * batchSize, largeRows());
    }

    /// For a task that is sized in rows. A few are much work if they hold long strings or lists.
    long mostBytes() {
        return Math.min(advisoryBytes(), BYTES_PER_TASK);
    }

    /// How many of `bytes` one task should get.
    public long targetBytes(long bytes) {
        int fewest = settings.isExplicit(Setting.FEWEST_PARTITIONS)
                ? settings.get(Setting.FEWEST_PARTITIONS)
                : settings.get(Setting.PARALLELISM_FIRST) ? settings.get(Setting.PARALLELISM) : 1;
        return Math.max(leastBytes(), Math.min(advisoryBytes(), Math.ceilDiv(bytes, fewest)));
    }

    /// For an optimized write, in which each task makes one file for each of its partitions.
    TaskSizes forFiles() {
        String size = settings.lookUp("spark.databricks.delta.optimizeWrite.binSize")
                .orElse("512")
                .strip();
        Settings sized = settings.without(Setting.FEWEST_PARTITIONS.key())
                .with(Setting.ADVISORY_PARTITION_BYTES.key(), size.matches("\\d+") ? size + "m" : size)
                .with(Setting.PARALLELISM_FIRST.key(), "false")
                .with(Setting.ADAPTIVE.key(), "true")
                .with(Setting.COALESCES_PARTITIONS.key(), "true")
                .with(Setting.SPLITS_SKEW_IN_REBALANCE.key(), "true");
        return new TaskSizes(sized, slots, batchSize);
    }

    long advisoryBytes() {
        return Math.max(1, settings.get(Setting.ADVISORY_PARTITION_BYTES));
    }

    long leastBytes() {
        return Math.clamp(settings.get(Setting.LEAST_PARTITION_BYTES), 1, Math.max(1, advisoryBytes() / 5));
    }

    boolean areSetInBytes() {
        return settings.isExplicit(Setting.ADVISORY_PARTITION_BYTES)
                || settings.isExplicit(Setting.LEAST_PARTITION_BYTES)
                || settings.isExplicit(Setting.PARALLELISM_FIRST)
                || settings.isExplicit(Setting.FEWEST_PARTITIONS);
    }

    /// Whether adaptive execution is on, and this part of it.
    public boolean allows(Setting<Boolean> technique) {
        return settings.get(Setting.ADAPTIVE) && settings.get(technique);
    }
}
