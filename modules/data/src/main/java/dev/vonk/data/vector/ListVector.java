package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import org.jspecify.annotations.Nullable;

/// Arrays or maps as ranges of one vector of elements, with the same freedom as a [BytesVector]'s ranges.
public record ListVector(Vector elements, int[] starts, int[] lengths, long @Nullable [] nulls, int size)
        implements FlatVector {
    @Override
    public ListVector withNulls(long @Nullable [] nulls) {
        return new ListVector(elements, starts, lengths, nulls, size);
    }

    @Override
    public ListVector take(int[] rows, int count, Scratch scratch) {
        return new ListVector(
                elements,
                Gather.ints(starts, rows, count, scratch),
                Gather.ints(lengths, rows, count, scratch),
                Bitmaps.take(nulls, rows, count, scratch),
                count);
    }

    @Override
    public long bytes() {
        return 8L * size + elements.bytes();
    }
}
