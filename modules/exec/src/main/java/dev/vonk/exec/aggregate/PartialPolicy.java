package dev.vonk.exec.aggregate;

import dev.vonk.plan.optimization.Optimization;

/// Decides what a partial aggregation does when its table fills. A table that outgrows the cache is only worth having
/// if later rows will hit it, and hashing is only worth doing if it makes fewer rows.
final class PartialPolicy {
    private static final int FIRST_CAPACITY = 1 << 15;
    private static final int LAST_CAPACITY = 1 << 21;
    private static final long MOST_BYTES = 128 << 20;
    private static final long MOST_ROWS_KEPT_WHOLE = 1 << 18;
    /// How many rows pass ungrouped before grouping gets another try, as the data may have changed.
    private static final long BYPASS_ROWS = 1 << 21;

    private final boolean keepsAllValues;
    private int capacity = FIRST_CAPACITY;
    private long rowsSinceFlush;
    private long rowsToBypass;

    /// @param keepsAllValues whether some state grows with each row, however few the groups
    PartialPolicy(boolean keepsAllValues) {
        this.keepsAllValues = keepsAllValues;
    }

    /// Whether the next `rows` rows should each become a state of their own.
    boolean bypasses(int rows) {
        if (rowsToBypass <= 0) {
            return false;
        }
        rowsToBypass -= rows;
        return true;
    }

    /// Whether to flush, now that a batch of `rows` rows has gone to `groups` and taken the table from `before`
    /// groups to `after`.
    boolean shouldFlush(int[] groups, int rows, int before, int after, long bytes) {
        rowsSinceFlush += rows;
        boolean hasRoom = bytes < MOST_BYTES && !(keepsAllValues && rowsSinceFlush > MOST_ROWS_KEPT_WHOLE);
        if (after < capacity && hasRoom) {
            return false;
        }
        // With keys in no order, the share of rows that hit old groups is the share of all keys that the table holds.
        // Only the later half counts, twice: a few frequent keys, such as null, say nothing of what more room gains.
        int oldHits = 0;
        for (int i = 0; i < rows; i++) {
            oldHits += groups[i] >= (before - rows) / 2 && groups[i] < before - rows ? 2 : 0;
        }
        if ((long) oldHits * LAST_CAPACITY >= (long) rows * after && hasRoom) {
            capacity = (int) Math.min(LAST_CAPACITY, 2L * after);
            return false;
        }
        if (rowsSinceFlush < after * 1.25 && Optimization.BYPASS_PARTIAL_AGGREGATION.applies()) {
            rowsToBypass = BYPASS_ROWS;
        }
        rowsSinceFlush = 0;
        return true;
    }
}
