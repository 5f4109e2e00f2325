package dev.vonk.formats.cache;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Vectors in memory of their own, whose lists lie one after another, so that a run of rows is a range of each array.
final class PackedVectors {
    private PackedVectors() {}

    /// Strings keep their dictionary, at any depth.
    static Vector copy(DataType type, Vector vector, String path, SharedDictionaries shared, Scratch scratch) {
        int size = vector.size();
        if (vector instanceof DictionaryVector(BytesVector dictionary, int[] ids, int _)) {
            return new DictionaryVector(shared.of(path, dictionary), Arrays.copyOf(ids, size), size);
        }
        FlatVector flat = vector.flatten(scratch);
        if (flat instanceof ListVector lists) {
            ListVector packed = lists.pack(scratch);
            return new ListVector(
                    copy(Values.elementType(type), packed.elements(), path + "/0", shared, scratch),
                    Arrays.copyOf(packed.starts(), size),
                    Arrays.copyOf(packed.lengths(), size),
                    copyOfNulls(flat),
                    size);
        }
        if (flat instanceof StructVector struct) {
            List<DataType> types = ((StructType) type).types();
            List<Vector> fields = IntStream.range(0, types.size())
                    .mapToObj(i -> copy(types.get(i), struct.fields().get(i), path + "/" + i, shared, scratch))
                    .toList();
            return new StructVector(fields, copyOfNulls(flat), size);
        }
        VectorBuilder owned = VectorBuilder.of(type, size);
        owned.append(flat);
        return owned.build();
    }

    static long @Nullable [] copyOfNulls(FlatVector vector) {
        long[] nulls = vector.nulls();
        return nulls == null ? null : Arrays.copyOf(nulls, Bitmaps.words(vector.size()));
    }

    /// The rows `first..first + count` of a [#copy].
    static Vector slice(Vector vector, int first, int count, Scratch scratch) {
        return switch (vector) {
            case ListVector lists when count > 0 -> sliceLists(lists, first, count, scratch);
            case StructVector(List<Vector> fields, long[] nulls, int _) ->
                new StructVector(
                        fields.stream()
                                .map(field -> slice(field, first, count, scratch))
                                .toList(),
                        Bitmaps.slice(nulls, first, count, scratch),
                        count);
            default -> vector.slice(first, count, scratch);
        };
    }

    /// The slice holds only its own elements, so a function that runs over all of them does no more than it must.
    private static ListVector sliceLists(ListVector lists, int first, int count, Scratch scratch) {
        ListVector own = lists.slice(first, count, scratch);
        int[] starts = own.starts();
        int base = starts[0];
        for (int i = 0; i < count; i++) {
            starts[i] -= base;
        }
        Vector elements = slice(lists.elements(), base, starts[count - 1] + own.lengths()[count - 1], scratch);
        return new ListVector(elements, starts, own.lengths(), own.nulls(), count);
    }

    /// The bits of `bitmap` at `first + rows`.
    static long @Nullable [] bits(long @Nullable [] bitmap, int first, Selection rows, Scratch scratch) {
        if (bitmap == null) {
            return null;
        }
        return Codes.isDense(rows)
                ? Bitmaps.slice(bitmap, first, rows.count(), scratch)
                : Bitmaps.take(bitmap, positions(first, rows, scratch), rows.count(), scratch);
    }

    static int[] positions(int first, Selection selection, Scratch scratch) {
        int[] rows = selection.rows();
        int[] positions = scratch.ints(selection.count());
        for (int i = 0; i < selection.count(); i++) {
            positions[i] = first + rows[i];
        }
        return positions;
    }
}
