package dev.vonk.data.metric;

import java.util.concurrent.atomic.LongAdder;

/// How often a cache has had what was asked of it.
public final class HitRate {
    /// Counted in zones, which are stretches of one column.
    public static final HitRate COLUMN_CACHE = new HitRate();
    /// Counted in blocks of remote files.
    public static final HitRate DISK_CACHE = new HitRate();

    private final LongAdder hits = new LongAdder();
    private final LongAdder misses = new LongAdder();

    public void note(boolean hit) {
        (hit ? hits : misses).increment();
    }

    public long hits() {
        return hits.sum();
    }

    public long misses() {
        return misses.sum();
    }
}
