package dev.vonk.app.system;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/// Collects what large queries leave in the old generation, between queries. Almost nothing is alive then, so it is
/// quick. Left alone, the JVM would rather grow the heap, and fresh pages cost more than all its collections.
public final class Sweeper implements Runnable {
    private static final long LEAST_GARBAGE = 192 << 20;
    /// A query that follows at once has to wait for the collection, which is only worth it for this much.
    private static final long URGENT_GARBAGE = 320 << 20;
    /// Lets the query's last rows reach its client first.
    private static final long DELAY_MILLIS = 5;

    private static final long PAUSE_MILLIS = 1000;

    private final BooleanSupplier isIdle;
    private final AtomicLong queries = new AtomicLong();
    private volatile long alive;

    public Sweeper(BooleanSupplier isIdle) {
        this.isIdle = isIdle;
    }

    @Override
    public void run() {
        long query = queries.incrementAndGet();
        if (isWorthSweeping(URGENT_GARBAGE)) {
            after(DELAY_MILLIS, () -> sweep(URGENT_GARBAGE));
        } else if (isWorthSweeping(LEAST_GARBAGE)) {
            after(PAUSE_MILLIS, () -> {
                if (queries.get() == query && isIdle.getAsBoolean()) {
                    sweep(LEAST_GARBAGE);
                }
            });
        }
    }

    private static void after(long millis, Runnable action) {
        CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(action);
    }

    /// The whole heap's use is quicker to ask for, and spares a short run the management classes.
    private boolean isWorthSweeping(long least) {
        Runtime runtime = Runtime.getRuntime();
        long enough = alive + Math.max(least, alive / 2);
        return runtime.totalMemory() - runtime.freeMemory() > enough && oldBytes() > enough;
    }

    private synchronized void sweep(long least) {
        if (isWorthSweeping(least)) {
            System.gc();
            alive = oldBytes();
        }
    }

    private static long oldBytes() {
        long bytes = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            bytes += pool.getName().endsWith("Old Gen") ? pool.getUsage().getUsed() : 0;
        }
        return bytes;
    }
}
