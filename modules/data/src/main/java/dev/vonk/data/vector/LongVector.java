package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import org.jspecify.annotations.Nullable;

/// Fixed-width values. The entry of a null row may be anything.
public record LongVector(long[] values, long @Nullable [] nulls, int size) implements FlatVector {
    @Override
    public LongVector withNulls(long @Nullable [] nulls) {
        return new LongVector(values, nulls, size);
    }

    @Override
    public LongVector take(int[] rows, int count, Scratch scratch) {
        return new LongVector(
                Gather.longs(values, rows, count, scratch), Bitmaps.take(nulls, rows, count, scratch), count);
    }

    @Override
    public long bytes() {
        return 8L * size;
    }
}
