package dev.vonk.formats.cache;

import java.util.concurrent.atomic.AtomicLong;

/// Bounds what is spent on zones that may never be read again. Keeping a zone costs as much as several reads of it, so
/// new queries may keep only a small share of what they read, and part of what the cache has saved them.
final class FillBudget {
    private static final long FILL = 512;
    private static final long FOR_READ = 1;
    private static final long FOR_HIT = FILL / 8;
    /// Small tables are kept at once.
    private static final long MOST = 2048 * FILL;

    private final AtomicLong credit = new AtomicLong(MOST);

    void noteRead(boolean hit) {
        if (credit.get() < MOST) {
            credit.addAndGet(hit ? FOR_HIT : FOR_READ);
        }
    }

    boolean spend() {
        if (credit.get() < FILL) {
            return false;
        }
        credit.addAndGet(-FILL);
        return true;
    }
}
