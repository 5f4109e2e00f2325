package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Joins pieces of one column chunk, each of which is valid only until the next is read. The result stays encoded for
/// as long as all pieces are.
final class Pieces {
    private final DataType type;
    private int[] ids = new int[0];
    private int size;
    private @Nullable FlatVector dictionary;
    private @Nullable VectorBuilder copy;

    Pieces(DataType type) {
        this.type = type;
    }

    /// @param expected about how many values all pieces have
    void add(Vector piece, int expected) {
        if (copy == null && piece instanceof DictionaryVector encoded) {
            if (ids.length < size + piece.size()) {
                ids = Arrays.copyOf(ids, Math.max(expected, 2 * size + piece.size()));
            }
            dictionary = encoded.dictionary();
            System.arraycopy(encoded.ids(), 0, ids, size, piece.size());
            size += piece.size();
            return;
        }
        if (copy == null) {
            copy = VectorBuilder.of(type, expected);
            if (dictionary != null) {
                copy.append(new DictionaryVector(dictionary, ids, size));
            }
        }
        copy.append(piece);
    }

    /// All pieces since the last call, or null if there were none.
    @Nullable
    Vector take(Scratch scratch) {
        Vector joined = null;
        if (copy != null) {
            joined = copy.build();
        } else if (dictionary != null) {
            int[] own = scratch.ints(size);
            System.arraycopy(ids, 0, own, 0, size);
            joined = new DictionaryVector(dictionary, own, size);
        }
        size = 0;
        dictionary = null;
        copy = null;
        return joined;
    }
}
