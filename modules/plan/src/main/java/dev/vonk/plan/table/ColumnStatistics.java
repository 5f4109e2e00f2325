package dev.vonk.plan.table;

import dev.vonk.data.Values;
import org.jspecify.annotations.Nullable;

/// What is known of a column's values. A count that is not known is -1.
///
/// @param min no value is less, in the order of [dev.vonk.data.Values#compare]; null if no bound is known
/// @param max no value is greater. NaN is the greatest value, so a format that ignores NaN knows no upper bound.
/// @param distinct an estimate, never used to rule rows out
public record ColumnStatistics(
        @Nullable Object min, @Nullable Object max, long rows, long nulls, long distinct) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, null, -1, -1, -1);

    /// What holds for these rows and `other`'s together.
    public ColumnStatistics union(ColumnStatistics other) {
        return new ColumnStatistics(
                allNull() ? other.min : other.allNull() ? min : outer(min, other.min, -1),
                allNull() ? other.max : other.allNull() ? max : outer(max, other.max, 1),
                rows < 0 || other.rows < 0 ? -1 : rows + other.rows,
                nulls < 0 || other.nulls < 0 ? -1 : nulls + other.nulls,
                -1);
    }

    private static @Nullable Object outer(@Nullable Object one, @Nullable Object other, int direction) {
        if (one == null || other == null) {
            return null;
        }
        return direction * Values.compare(one, other) >= 0 ? one : other;
    }

    public boolean allNull() {
        return rows >= 0 && nulls == rows;
    }
}
