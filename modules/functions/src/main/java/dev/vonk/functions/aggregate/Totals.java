package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import org.jspecify.annotations.Nullable;

/// A running total for each group, which `sum` and `avg` both build on.
sealed interface Totals permits ExactTotals, FloatingTotals {
    DataType stateType();

    void grow(int count);

    /// Adds values that have no nulls, and counts them in `counts` if that is given.
    void add(int[] groups, FlatVector values, @Nullable Counts counts, Scratch scratch);

    /// Adds values that have no nulls to group 0.
    void addAll(FlatVector values, Scratch scratch);

    /// See [RangeAccumulator#addRanges].
    boolean addRanges(int[] starts, int[] ends, int groups, LongVector values, Scratch scratch);

    /// The totals, which are null for groups that have had no value. Adding them to other totals merges the two.
    FlatVector vector(int from, int count, Scratch scratch);

    void clear();

    long bytes();
}
