package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import java.util.Arrays;

/// Puts the nulls back among a column's values, which Parquet stores without them.
final class Nulls {
    /// Between nulls this rare, values are best moved a run at a time.
    private static final int ROWS_PER_RARE_NULL = 12;

    private Nulls() {}

    /// `size` rows: null where `nulls` has a bit set, and elsewhere `values` (at least one) in their order. A null
    /// string is empty, so that nobody copies or hashes anything for it.
    static Vector spread(Vector values, long[] nulls, int size, Scratch scratch) {
        if (values.size() == size) {
            return values;
        }
        if (values instanceof DictionaryVector(FlatVector dictionary, int[] ids, int _) && dictionary.nulls() != null) {
            int nullId = dictionary.size() - 1;
            return new DictionaryVector(
                    dictionary,
                    size - values.size() <= size / ROWS_PER_RARE_NULL
                            ? spreadByRuns(ids, nullId, nulls, size, scratch)
                            : spread(ids, nullId, nulls, size, scratch),
                    size);
        }
        FlatVector flat = values.flatten(scratch);
        return switch (flat) {
            case LongVector numbers -> new LongVector(spread(numbers.values(), nulls, size, scratch), nulls, size);
            case BytesVector(byte[] data, int[] starts, int[] lengths, var _, int _) ->
                new BytesVector(
                        data,
                        spread(starts, 0, nulls, size, scratch),
                        spread(lengths, 0, nulls, size, scratch),
                        nulls,
                        size);
            default ->
                flat.take(spread(Selection.all(flat.size()).rows(), 0, nulls, size, scratch), size, scratch)
                        .flatten(scratch)
                        .withNulls(nulls);
        };
    }

    private static int[] spreadByRuns(int[] values, int forNull, long[] nulls, int size, Scratch scratch) {
        int[] spread = scratch.ints(size);
        Selection absent = Selection.ofBits(nulls, size, scratch);
        int row = 0;
        for (int i = 0; i < absent.count(); i++) {
            int end = absent.rows()[i];
            System.arraycopy(values, row - i, spread, row, end - row);
            spread[end] = forNull;
            row = end + 1;
        }
        System.arraycopy(values, row - absent.count(), spread, row, size - row);
        return spread;
    }

    private static int[] spread(int[] values, int forNull, long[] nulls, int size, Scratch scratch) {
        int[] spread = scratch.ints(size);
        Arrays.fill(spread, 0, size, forNull);
        for (int first = 0, taken = 0; first < size; first += Long.SIZE) {
            long present = present(nulls, first, size);
            int end = taken + Long.bitCount(present);
            if (present == -1) {
                System.arraycopy(values, taken, spread, first, Long.SIZE);
                taken = end;
            }
            for (; taken < end; taken++, present &= present - 1) {
                spread[first + Long.numberOfTrailingZeros(present)] = values[taken];
            }
        }
        return spread;
    }

    private static long[] spread(long[] values, long[] nulls, int size, Scratch scratch) {
        long[] spread = scratch.longs(size);
        Arrays.fill(spread, 0, size, 0);
        for (int first = 0, taken = 0; first < size; first += Long.SIZE) {
            long present = present(nulls, first, size);
            int end = taken + Long.bitCount(present);
            if (present == -1) {
                System.arraycopy(values, taken, spread, first, Long.SIZE);
                taken = end;
            }
            for (; taken < end; taken++, present &= present - 1) {
                spread[first + Long.numberOfTrailingZeros(present)] = values[taken];
            }
        }
        return spread;
    }

    /// A bit for each of the 64 rows from `first` on that has a value.
    private static long present(long[] nulls, int first, int size) {
        return ~nulls[first >>> 6] & (size - first < Long.SIZE ? (1L << size) - 1 : -1);
    }
}
