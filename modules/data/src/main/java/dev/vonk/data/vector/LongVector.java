package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import org.jspecify.annotations.Nullable;

/// Fixed-width values. The entry of a null row may be anything.
public record LongVector(long[] values, long @Nullable [] nulls, int size) implements FlatVector {
    /// `first + row * step` for each of the rows.
    public static LongVector progression(long first, long step, Selection selection, Scratch scratch) {
        int[] rows = selection.rows();
        long[] values = scratch.longs(selection.count());
        for (int i = 0; i < selection.count(); i++) {
            values[i] = first + rows[i] * step;
        }
        return new LongVector(values, null, selection.count());
    }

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
    public LongVector slice(int from, int count, Scratch scratch) {
        long[] part = scratch.longs(count);
        System.arraycopy(values, from, part, 0, count);
        return new LongVector(part, Bitmaps.slice(nulls, from, count, scratch), count);
    }

    @Override
    public long bytes() {
        return 8L * size;
    }
}
