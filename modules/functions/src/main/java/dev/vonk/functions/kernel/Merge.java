package dev.vonk.functions.kernel;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Puts a vector together from parts that each hold some of its rows, as the branches of a CASE do.
public final class Merge {
    private record Part(Vector values, int[] positions) {
        Part withoutDictionary(Scratch scratch) {
            return values instanceof DictionaryVector ? new Part(values.flatten(scratch), positions) : this;
        }
    }

    private final DataType type;
    private final int size;
    private final List<Part> parts = new ArrayList<>();

    public Merge(DataType type, int size) {
        this.type = type;
        this.size = size;
    }

    /// Row `i` of `values` becomes row `positions[i]` of the result. Each position is given exactly once.
    public void add(Vector values, int[] positions) {
        parts.add(new Part(values, positions));
    }

    /// As [#build], with a constant for the rows that were not given, which therefore need not be listed. The
    /// type's layout must be LONG.
    public Vector buildOver(LongVector rest, Scratch scratch) {
        long[] values = scratch.longs(size);
        Arrays.fill(values, 0, size, rest.values()[0]);
        long[] nulls = rest.isNull(0) ? Bitmaps.full(size, scratch) : null;
        for (Part given : parts) {
            Part part = given.withoutDictionary(scratch);
            scatter(((LongVector) entries(part)).values(), part, values);
            nulls = withNullsOf(part, nulls, rest.isNull(0), scratch);
        }
        return new LongVector(values, nulls, size);
    }

    /// Gives the part's rows their bits in `nulls`, where they are all set or all clear so far.
    private long @Nullable [] withNullsOf(Part part, long @Nullable [] nulls, boolean areSet, Scratch scratch) {
        long[] own = Vectors.nulls(part.values, scratch);
        if (own == null && !areSet) {
            return nulls;
        }
        long[] bits = nulls == null ? scratch.bitmap(size) : nulls;
        Selection changed = areSet
                ? Selection.notNull(own, part.values.size(), scratch)
                : Selection.ofBits(requireNonNull(own), part.values.size(), scratch);
        for (int i = 0; i < changed.count(); i++) {
            int position = part.positions[changed.rows()[i]];
            bits[position >>> 6] ^= 1L << position;
        }
        return bits;
    }

    public Vector build(Scratch scratch) {
        if (Types.isNested(type)) {
            return nested(scratch);
        }
        long[] nulls = null;
        boolean wide = false;
        parts.replaceAll(part -> part.withoutDictionary(scratch));
        for (Part part : parts) {
            wide |= entries(part) instanceof Int128Vector;
            nulls = withNullsOf(part, nulls, false, scratch);
        }
        if (type.layout() == Layout.BYTES) {
            return strings(nulls, scratch);
        }
        long[] low = scratch.longs(size);
        long[] high = wide ? scratch.longs(size) : low;
        for (Part part : parts) {
            if (wide) {
                Int128Vector decimals = Int128Vector.widen(entries(part), scratch);
                scatter(decimals.high(), part, high);
                scatter(decimals.low(), part, low);
            } else {
                scatter(((LongVector) entries(part)).values(), part, low);
            }
        }
        return wide ? new Int128Vector(high, low, nulls, size) : new LongVector(low, nulls, size);
    }

    private static FlatVector entries(Part part) {
        return Vectors.entries(part.values);
    }

    /// Masks a row's number to give that of its entry.
    private static int entryMask(Part part) {
        return part.values instanceof ConstantVector ? 0 : -1;
    }

    private static void scatter(long[] source, Part part, long[] target) {
        int[] positions = part.positions;
        int mask = entryMask(part);
        for (int i = 0, count = part.values.size(); i < count; i++) {
            target[positions[i]] = source[i & mask];
        }
    }

    private Vector strings(long @Nullable [] nulls, Scratch scratch) {
        long total = 0;
        for (Part part : parts) {
            total += entries(part).bytes();
        }
        byte[] data = scratch.bytes(TextWriter.checkedSize(total));
        int[] starts = scratch.ints(size);
        int[] lengths = scratch.ints(size);
        int used = 0;
        for (Part part : parts) {
            BytesVector strings = (BytesVector) entries(part);
            int mask = entryMask(part);
            int start = 0;
            for (int i = 0; i < part.values.size(); i++) {
                int length = strings.lengths()[i & mask];
                if ((i & mask) == i) {
                    System.arraycopy(strings.data(), strings.starts()[i], data, used, length);
                    start = used;
                    used += length;
                }
                starts[part.positions[i]] = start;
                lengths[part.positions[i]] = length;
            }
        }
        return new BytesVector(data, starts, lengths, nulls, size);
    }

    private Vector nested(Scratch scratch) {
        VectorBuilder all = VectorBuilder.of(type, size);
        int[] sources = scratch.ints(size);
        for (Part part : parts) {
            for (int i = 0; i < part.values.size(); i++) {
                sources[part.positions[i]] = all.size() + i;
            }
            all.append(part.values);
        }
        return all.build().take(sources, size, scratch);
    }
}
