package dev.vonk.exec.task;

import java.io.Serializable;

/// What one task moved and held, whether it ran a query's stage or an RDD's.
///
/// @param inputRows read from tables
/// @param inputBytes read from files, and so not from the cache
/// @param cacheHits partitions of persisted RDDs that it found
/// @param cacheMisses those that it had to compute
public record TaskAmounts(
        long inputRows,
        long inputBytes,
        long shuffleReadRows,
        long shuffleReadBytes,
        long shuffleWriteRows,
        long shuffleWriteBytes,
        long spilledBytes,
        long peakMemory,
        long cacheHits,
        long cacheMisses)
        implements Serializable {
    public static final TaskAmounts NONE = new TaskAmounts(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

    public static TaskAmounts spilled(long bytes) {
        return new TaskAmounts(0, 0, 0, 0, 0, 0, bytes, 0, 0, 0);
    }

    /// The sums, and the higher of the peaks.
    public TaskAmounts plus(TaskAmounts other) {
        return new TaskAmounts(
                inputRows + other.inputRows,
                inputBytes + other.inputBytes,
                shuffleReadRows + other.shuffleReadRows,
                shuffleReadBytes + other.shuffleReadBytes,
                shuffleWriteRows + other.shuffleWriteRows,
                shuffleWriteBytes + other.shuffleWriteBytes,
                spilledBytes + other.spilledBytes,
                Math.max(peakMemory, other.peakMemory),
                cacheHits + other.cacheHits,
                cacheMisses + other.cacheMisses);
    }
}
