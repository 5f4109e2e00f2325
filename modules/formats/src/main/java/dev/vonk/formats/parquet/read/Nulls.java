package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;

/// Puts the nulls back among a column's values, which Parquet stores without them.
final class Nulls {
    /// Between nulls this rare, values are best moved a run at a time.
    private static final int ROWS_PER_RARE_NULL = 8;

    private Nulls() {}

    /// `size` rows: null where `nulls` has a bit set, and elsewhere `values` (at least one) in their order.
    static Vector spread(Vector values, long[] nulls, int size, Scratch scratch) {
        if (values.size() == size) {
            return values;
        }
        if (size - values.size() <= size / ROWS_PER_RARE_NULL) {
            if (values instanceof DictionaryVector(FlatVector dictionary, int[] ids, int _)
                    && dictionary.nulls() != null) {
                int[] spread = scratch.ints(size);
                for (int row = 0, taken = 0, end; row < size; taken += end - row, row = end + 1) {
                    end = Bitmaps.next(nulls, row, size);
                    System.arraycopy(ids, taken, spread, row, end - row);
                    if (end < size) {
                        spread[end] = dictionary.size() - 1;
                    }
                }
                return new DictionaryVector(dictionary, spread, size);
            }
            if (values instanceof LongVector numbers) {
                long[] spread = scratch.longs(size);
                for (int row = 0, taken = 0, end; row < size; taken += end - row, row = end + 1) {
                    end = Bitmaps.next(nulls, row, size);
                    System.arraycopy(numbers.values(), taken, spread, row, end - row);
                    if (end < size) {
                        spread[end] = 0;
                    }
                }
                return new LongVector(spread, nulls, size);
            }
        }
        int[] positions = scratch.ints(size);
        int last = values.size() - 1;
        for (int i = 0, next = 0; i < size; i++) {
            positions[i] = Math.min(next, last);
            next += (int) (~nulls[i >>> 6] >>> i & 1);
        }
        if (values instanceof DictionaryVector(FlatVector dictionary, int[] ids, int _) && dictionary.nulls() != null) {
            int nullId = dictionary.size() - 1;
            for (int i = 0; i < size; i++) {
                int id = ids[positions[i]];
                positions[i] = id + (nullId - id & -(int) (nulls[i >>> 6] >>> i & 1));
            }
            return new DictionaryVector(dictionary, positions, size);
        }
        return values.take(positions, size, scratch).flatten(scratch).withNulls(nulls);
    }
}
