package dev.vonk.app.system;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/// Collects what large queries leave in the old generation, between queries. Almost nothing is alive then, so it is
/// quick. Left alone, the JVM would rather grow the heap, and fresh pages cost more than all its collections.
public final class Sweeper implements Runnable {
    private static final long LEAST_GARBAGE = 192 << 20;
    /// Lets the query's last rows reach its client first.
    private static final long DELAY_MILLIS = 5;

    private final AtomicBoolean pending = new AtomicBoolean();
    private volatile long alive;

    @Override
    public void run() {
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() - runtime.freeMemory() > alive + LEAST_GARBAGE && !pending.getAndSet(true)) {
            CompletableFuture.delayedExecutor(DELAY_MILLIS, TimeUnit.MILLISECONDS)
                    .execute(this::sweep);
        }
    }

    private void sweep() {
        if (oldBytes() - alive > Math.max(LEAST_GARBAGE, alive / 4)) {
            System.gc();
            alive = oldBytes();
        }
        pending.set(false);
    }

    private static long oldBytes() {
        long bytes = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            bytes += pool.getName().endsWith("Old Gen") ? pool.getUsage().getUsed() : 0;
        }
        return bytes;
    }
}
