package dev.vonk.exec.spill;

import dev.vonk.data.memory.MemoryPool;

/// When state that lives in growing arrays must go to disk.
public final class Growth {
    /// One more doubling could pass the length of an array.
    private static final long MOST_BYTES = 3L << 29;

    private static final long LEAST_BYTES_PER_BATCH_ROW = 512;

    private Growth() {}

    /// Counts `arrays` and `other` bytes in `memory`, unless they should spill. The arrays count twice, since they
    /// are copied to longer ones before anybody is asked.
    public static boolean fits(MemoryPool memory, long arrays, long other) {
        return arrays < MOST_BYTES && memory.tryResize(2 * arrays + other);
    }

    /// What an operator works with however short memory is, so that it gets on: about a batch of long rows.
    public static long leastBytes(int batchSize) {
        return LEAST_BYTES_PER_BATCH_ROW * batchSize;
    }
}
