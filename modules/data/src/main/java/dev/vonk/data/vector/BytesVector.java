package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Strings or binary values as ranges of one array. Ranges may overlap, leave gaps and come in any order, so
/// filtering, `substring` and reading a Parquet page copy no bytes. A null row has a valid range too.
public record BytesVector(byte[] data, int[] starts, int[] lengths, long @Nullable [] nulls, int size)
        implements FlatVector {
    /// The first eight bytes, with zeros after a shorter value's. Unsigned, it never falls as values rise.
    public long prefix(int row) {
        return Long.reverseBytes(ByteWords.head(data, starts[row], lengths[row]));
    }

    /// Brings both ends of each value into the processor's cache. In a loop this short, many misses overlap.
    public void fetch(Scratch scratch) {
        // The results only keep the JIT from dropping the loads.
        int[] ends = scratch.ints(size);
        for (int i = 0; i < size && data.length > 0; i++) {
            int last = Math.max(0, starts[i] + lengths[i] - 1);
            ends[i] = data[Math.min(starts[i], last)] + data[last];
        }
    }

    /// Orders `row` and a row of `other` by their bytes. The first eight mostly decide, which spares a call.
    public int compare(int row, BytesVector other, int otherRow) {
        int start = starts[row];
        int otherStart = other.starts[otherRow];
        int order = Long.compareUnsigned(prefix(row), other.prefix(otherRow));
        return order != 0
                ? order
                : Arrays.compareUnsigned(
                        data,
                        start,
                        start + lengths[row],
                        other.data,
                        otherStart,
                        otherStart + other.lengths[otherRow]);
    }

    @Override
    public BytesVector withNulls(long @Nullable [] nulls) {
        return new BytesVector(data, starts, lengths, nulls, size);
    }

    @Override
    public BytesVector take(int[] rows, int count, Scratch scratch) {
        return new BytesVector(
                data,
                Gather.ints(starts, rows, count, scratch),
                Gather.ints(lengths, rows, count, scratch),
                Bitmaps.take(nulls, rows, count, scratch),
                count);
    }

    @Override
    public BytesVector slice(int from, int count, Scratch scratch) {
        return new BytesVector(
                data,
                Gather.range(starts, from, count, scratch),
                Gather.range(lengths, from, count, scratch),
                Bitmaps.slice(nulls, from, count, scratch),
                count);
    }

    @Override
    public long bytes() {
        long total = 8L * size;
        for (int i = 0; i < size; i++) {
            total += lengths[i];
        }
        return total;
    }
}
