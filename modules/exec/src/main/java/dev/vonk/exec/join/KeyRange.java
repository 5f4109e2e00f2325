package dev.vonk.exec.join;

import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;

/// The least and the greatest of some integer keys.
public record KeyRange(long min, long max) {
    /// `rows` must not be empty.
    static KeyRange of(LongVector key, Selection rows) {
        long[] values = key.values();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < rows.count(); i++) {
            min = Math.min(min, values[rows.rows()[i]]);
            max = Math.max(max, values[rows.rows()[i]]);
        }
        return new KeyRange(min, max);
    }
}
