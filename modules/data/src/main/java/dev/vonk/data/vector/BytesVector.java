package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Strings or binary values as ranges of one array. Ranges may overlap, leave gaps and come in any order, so
/// filtering, `substring` and reading a Parquet page copy no bytes. A null row has a valid range too.
public record BytesVector(byte[] data, int[] starts, int[] lengths, long @Nullable [] nulls, int size)
        implements FlatVector {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    /// The first eight bytes, with zeros after a shorter value's. Unsigned, it never falls as values rise.
    public long prefix(int row) {
        int start = starts[row];
        int length = lengths[row];
        if (start <= data.length - Long.BYTES) {
            return (long) WORD.get(data, start) & (length < Long.BYTES ? ~(-1L >>> Byte.SIZE * length) : -1);
        }
        long prefix = 0;
        for (int i = 0; i < length; i++) {
            prefix |= (data[start + i] & 0xFFL) << Long.SIZE - Byte.SIZE * (i + 1);
        }
        return prefix;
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
    public long bytes() {
        long total = 8L * size;
        for (int i = 0; i < size; i++) {
            total += lengths[i];
        }
        return total;
    }
}
