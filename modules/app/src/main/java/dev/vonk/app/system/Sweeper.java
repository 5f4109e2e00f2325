package dev.vonk.app.system;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/// Collects what large queries leave in the old generation, between queries. Almost nothing is alive then, so it is
/// quick. Left alone, the JVM would rather grow the heap, and fresh pages cost more than all its collections.
public final class Sweeper implements Runnable {
    private static final long LEAST_GARBAGE = 192 << 20;
    /// A query that follows at once has to wait for the collection. That is worth it for this much, and for twice what
    /// the largest query left: otherwise each such query would hold up the next.
    private static final long LEAST_URGENT_GARBAGE = 320 << 20;

    private static final long MOST_GARBAGE = Runtime.getRuntime().maxMemory() / 12;
    /// Lets the query's last rows reach its client first.
    private static final long DELAY_MILLIS = 5;

    private static final long PAUSE_MILLIS = 1000;

    private final BooleanSupplier isIdle;
    private long queries;
    private long alive;
    private long lastSeen;
    private long largestGrowth;

    public Sweeper(BooleanSupplier isIdle) {
        this.isIdle = isIdle;
    }

    @Override
    public synchronized void run() {
        long query = ++queries;
        Runtime runtime = Runtime.getRuntime();
        // Asking for the whole heap spares a short run the management classes.
        if (runtime.totalMemory() - runtime.freeMemory() < alive + LEAST_GARBAGE) {
            return;
        }
        long old = oldBytes();
        largestGrowth = Math.max(largestGrowth, old - lastSeen);
        lastSeen = old;
        long urgent = Math.max(LEAST_URGENT_GARBAGE, Math.min(MOST_GARBAGE, 2 * largestGrowth));
        if (holdsMore(old, urgent)) {
            after(DELAY_MILLIS, () -> sweep(urgent));
        } else if (holdsMore(old, LEAST_GARBAGE)) {
            after(PAUSE_MILLIS, () -> sweepIfLast(query));
        }
    }

    private static void after(long millis, Runnable action) {
        CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(action);
    }

    private boolean holdsMore(long old, long garbage) {
        return old - alive > Math.max(garbage, alive / 2);
    }

    private synchronized void sweepIfLast(long query) {
        if (queries == query && isIdle.getAsBoolean()) {
            sweep(LEAST_GARBAGE);
        }
    }

    private synchronized void sweep(long garbage) {
        if (holdsMore(oldBytes(), garbage)) {
            System.gc();
            alive = oldBytes();
            lastSeen = alive;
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
