package dev.vonk.functions.kernel;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.row.TextWriter;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Small steps that kernels share.
public final class Vectors {
    private Vectors() {}

    /// Where the values of a vector in any encoding lie. [#entryOf] tells which of them a row has.
    public static FlatVector entries(Vector vector) {
        if (vector instanceof ConstantVector constant) {
            return constant.value();
        }
        // A test for a class costs less than one for an interface, which has to search.
        return vector instanceof DictionaryVector encoded
                ? encoded.dictionary()
                : vector instanceof LongVector longs
                        ? longs
                        : vector instanceof BytesVector strings ? strings : (FlatVector) vector;
    }

    public static int entryOf(Vector vector, int row) {
        return vector instanceof DictionaryVector encoded
                ? encoded.ids()[row]
                : vector instanceof ConstantVector ? 0 : row;
    }

    /// As `isNull`, for a loop that meets all layouts in turn: the usual two take no virtual call.
    public static boolean isNull(FlatVector vector, int row) {
        long[] nulls = vector instanceof LongVector longs
                ? longs.nulls()
                : vector instanceof BytesVector bytes ? bytes.nulls() : vector.nulls();
        return nulls != null && Bitmaps.get(nulls, row);
    }

    /// The null bitmap of a vector in any encoding.
    public static long @Nullable [] nulls(Vector vector, Scratch scratch) {
        if (vector instanceof FlatVector flat) {
            return flat.nulls();
        } else if (vector instanceof DictionaryVector encoded) {
            return encoded.nulls(scratch);
        } else if (!vector.isNull(0)) {
            return null;
        }
        long[] all = scratch.longs(Bitmaps.words(vector.size()));
        Arrays.fill(all, 0, Bitmaps.words(vector.size()), -1);
        return all;
    }

    /// The rows in which some of the vectors is null.
    public static long @Nullable [] anyNulls(List<Vector> vectors, int count, Scratch scratch) {
        long[] nulls = null;
        for (Vector vector : vectors) {
            nulls = Bitmaps.or(nulls, nulls(vector, scratch), count, scratch);
        }
        return nulls;
    }

    /// `vector`, with the rows in `nulls` null as well.
    public static Vector addNulls(Vector vector, long @Nullable [] nulls, Scratch scratch) {
        if (nulls == null) {
            return vector;
        }
        FlatVector flat = vector.flatten(scratch);
        return flat.withNulls(Bitmaps.or(flat.nulls(), nulls, flat.size(), scratch));
    }

    /// A vector of `size` rows with `values` at the rows `present`. The others are those in `nulls`.
    public static Vector spread(
            DataType type, Vector values, Selection present, long @Nullable [] nulls, int size, Scratch scratch) {
        if (present.isAll(size)) {
            return values;
        } else if (present.isEmpty()) {
            return ConstantVector.of(type, null, size);
        }
        int[] sources = zeros(size, scratch);
        for (int i = 0; i < present.count(); i++) {
            sources[present.rows()[i]] = i;
        }
        return addNulls(values.take(sources, size, scratch), nulls, scratch);
    }

    /// Those of `rows` whose entry in `truths`, which has one for each of them, is true.
    public static Selection whereTrue(Vector truths, Selection rows, Scratch scratch) {
        LongVector flat = (LongVector) truths.flatten(scratch);
        long[] values = flat.values();
        long[] nulls = flat.nulls();
        int[] candidates = rows.rows();
        int[] kept = scratch.ints(rows.count());
        int count = 0;
        for (int i = 0; i < rows.count(); i++) {
            kept[count] = candidates[i];
            count += (int) (values[i] & (nulls == null ? 1 : ~nulls[i >>> 6] >>> i & 1));
        }
        return new Selection(kept, count);
    }

    /// Those of `rows` that are not in `removed`, which is a part of them.
    public static Selection without(Selection rows, Selection removed, Scratch scratch) {
        if (removed.isEmpty()) {
            return rows;
        }
        int[] candidates = rows.rows();
        int[] kept = scratch.ints(rows.count());
        long mark = scratch.mark();
        // Merging the two lists would make each row wait for the one before.
        int end = candidates[rows.count() - 1] + 1;
        byte[] stays = scratch.bytes(end);
        Arrays.fill(stays, 0, end, (byte) 1);
        for (int i = 0; i < removed.count(); i++) {
            stays[removed.rows()[i]] = 0;
        }
        int count = 0;
        for (int i = 0; i < rows.count(); i++) {
            kept[count] = candidates[i];
            count += stays[candidates[i]];
        }
        scratch.release(mark);
        return new Selection(kept, count);
    }

    /// For a constant string, the same with room behind it, so that it can be compared and copied by whole words.
    public static Vector padded(Vector vector, Scratch scratch) {
        if (!(vector instanceof ConstantVector constant && constant.value() instanceof BytesVector value)
                || value.data().length - value.starts()[0] >= TextWriter.COPIED_AT_ONCE) {
            return vector;
        }
        byte[] data = scratch.bytes(TextWriter.COPIED_AT_ONCE);
        System.arraycopy(value.data(), value.starts()[0], data, 0, value.lengths()[0]);
        return new ConstantVector(new BytesVector(data, new int[1], value.lengths(), value.nulls(), 1), vector.size());
    }

    public static int[] zeros(int count, Scratch scratch) {
        int[] zeros = scratch.ints(count);
        Arrays.fill(zeros, 0, count, 0);
        return zeros;
    }
}
