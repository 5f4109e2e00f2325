package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import java.util.Arrays;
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

    /// The same lists over just their own elements, one list after another. A null list is empty.
    public ListVector pack(Scratch scratch) {
        int[] packedStarts = scratch.ints(size);
        int[] packedLengths = scratch.ints(size);
        int total = 0;
        for (int row = 0; row < size; row++) {
            packedStarts[row] = total;
            packedLengths[row] = isNull(row) ? 0 : lengths[row];
            total = Math.addExact(total, packedLengths[row]);
        }
        if (total == elements.size() && Arrays.equals(starts, 0, size, packedStarts, 0, size)) {
            return new ListVector(elements, packedStarts, packedLengths, nulls, size);
        }
        int[] positions = scratch.ints(total);
        for (int row = 0; row < size; row++) {
            for (int i = 0; i < packedLengths[row]; i++) {
                positions[packedStarts[row] + i] = starts[row] + i;
            }
        }
        return new ListVector(elements.take(positions, total, scratch), packedStarts, packedLengths, nulls, size);
    }

    @Override
    public ListVector slice(int from, int count, Scratch scratch) {
        return new ListVector(
                elements,
                Gather.range(starts, from, count, scratch),
                Gather.range(lengths, from, count, scratch),
                Bitmaps.slice(nulls, from, count, scratch),
                count);
    }

    @Override
    public long bytes() {
        return 8L * size + elements.bytes();
    }
}
