package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import org.jspecify.annotations.Nullable;

/// A vector with one entry for each row: one record for each [dev.vonk.data.type.Layout].
public sealed interface FlatVector extends Vector
        permits LongVector, Int128Vector, BytesVector, ListVector, StructVector {
    /// A set bit marks a null row, and the bits past the last row mean nothing. Absent when no row is null.
    long @Nullable [] nulls();

    /// The same entries with other rows null.
    FlatVector withNulls(long @Nullable [] nulls);

    @Override
    FlatVector take(int[] rows, int count, Scratch scratch);

    @Override
    default boolean isNull(int row) {
        long[] nulls = nulls();
        return nulls != null && Bitmaps.get(nulls, row);
    }

    @Override
    default FlatVector flatten(Scratch scratch) {
        return this;
    }
}
