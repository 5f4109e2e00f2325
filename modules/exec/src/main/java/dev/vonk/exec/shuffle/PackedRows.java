package dev.vonk.exec.shuffle;

import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Rows that wait in memory, with their arrays of numbers as [NarrowLongs]. Packing and unpacking them costs less than
/// the collector's copying of the bytes saved, and far less than fresh memory for them.
public final class PackedRows {
    @FunctionalInterface
    private interface Column {
        Vector slice(int from, int count);
    }

    private final List<Column> columns;
    private long bytes;

    public static boolean canPack(Batch rows) {
        return rows.columns().stream()
                .allMatch(column -> column instanceof LongVector
                        || column instanceof BytesVector
                        || (column instanceof DictionaryVector encoded && encoded.dictionary() instanceof BytesVector));
    }

    /// Strings and nulls are not copied, so `rows` must own its memory.
    public PackedRows(Batch rows) {
        long[] widened = new long[rows.size()];
        columns = rows.columns().stream().map(column -> pack(column, widened)).toList();
    }

    /// The memory held.
    public long bytes() {
        return bytes;
    }

    /// The result owns its memory.
    public Batch slice(int from, int count) {
        return new Batch(
                columns.stream().map(column -> column.slice(from, count)).toList(), count);
    }

    private Column pack(Vector vector, long[] widened) {
        return switch (vector) {
            case LongVector(long[] values, long[] nulls, int size) -> {
                NarrowLongs packed = pack(values, size);
                yield (from, count) -> new LongVector(packed.longs(from, count), slice(nulls, from, count), count);
            }
            case BytesVector(byte[] data, int[] starts, int[] lengths, long[] nulls, int _) -> {
                NarrowLongs packedStarts = pack(starts, widened);
                NarrowLongs packedLengths = pack(lengths, widened);
                bytes += data.length;
                yield (from, count) -> new BytesVector(
                        data,
                        packedStarts.ints(from, count),
                        packedLengths.ints(from, count),
                        slice(nulls, from, count),
                        count);
            }
            case DictionaryVector(FlatVector dictionary, int[] ids, int _) -> {
                NarrowLongs packed = pack(ids, widened);
                bytes += dictionary.bytes();
                yield (from, count) -> new DictionaryVector(dictionary, packed.ints(from, count), count);
            }
            default ->
                throw new IllegalArgumentException(
                        "cannot pack a " + vector.getClass().getSimpleName());
        };
    }

    private NarrowLongs pack(int[] values, long[] widened) {
        for (int i = 0; i < widened.length; i++) {
            widened[i] = values[i];
        }
        return pack(widened, widened.length);
    }

    private NarrowLongs pack(long[] values, int count) {
        NarrowLongs packed = NarrowLongs.of(values, count);
        bytes += packed.bytes().length + count / Byte.SIZE; // With room for nulls.
        return packed;
    }

    private static long @Nullable [] slice(long @Nullable [] nulls, int from, int count) {
        if (nulls == null) {
            return null;
        }
        long[] some = new long[Bitmaps.words(count)];
        for (int row = 0; row < count; row++) {
            some[row >>> 6] |= (nulls[from + row >>> 6] >>> from + row & 1) << row;
        }
        return some;
    }
}
