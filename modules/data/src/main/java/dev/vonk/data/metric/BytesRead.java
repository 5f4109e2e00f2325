package dev.vonk.data.metric;

/// Measures what one thread reads from files, so that no reader needs to know whose task it serves.
public final class BytesRead {
    private static final ThreadLocal<long[]> TOTAL = ThreadLocal.withInitial(() -> new long[1]);

    private final long[] total = TOTAL.get();
    private final long before = total[0];

    public static void add(long bytes) {
        TOTAL.get()[0] += bytes;
    }

    /// By the thread that made this, since it did.
    public long bytes() {
        return total[0] - before;
    }
}
