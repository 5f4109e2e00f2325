package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Vector;

/// Puts the nulls back among a column's values, which Parquet stores without them.
final class Nulls {
    private Nulls() {}

    /// `size` rows: null where `nulls` has a bit set, and elsewhere `values` (at least one) in their order.
    static Vector spread(Vector values, long[] nulls, int size, Scratch scratch) {
        if (values.size() == size) {
            return values;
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
