package dev.vonk.plan.table;

import org.jspecify.annotations.Nullable;

/// What is known of a column's values. A count that is not known is -1.
///
/// @param min no value is less, in the order of [dev.vonk.data.Values#compare]; null if no bound is known
/// @param max no value is greater. NaN is the greatest value, so a format that ignores NaN knows no upper bound.
/// @param distinct an estimate, never used to rule rows out
public record ColumnStatistics(
        @Nullable Object min, @Nullable Object max, long rows, long nulls, long distinct) {
    public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, null, -1, -1, -1);

    public boolean allNull() {
        return rows >= 0 && nulls == rows;
    }
}
