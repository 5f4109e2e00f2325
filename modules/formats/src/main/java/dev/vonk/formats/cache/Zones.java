package dev.vonk.formats.cache;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.formats.buffer.Extremes;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Chooses the form of a zone, and copies a vector into it.
final class Zones {
    /// A longer string is no bound worth its memory.
    private static final int LONGEST_BOUND = 256;

    private Zones() {}

    static Zone encode(DataType type, Vector vector, SharedDictionaries shared, Scratch scratch) {
        return encode(type, vector, "", shared, scratch);
    }

    private static Zone encode(DataType type, Vector vector, String path, SharedDictionaries shared, Scratch scratch) {
        int size = vector.size();
        if (vector instanceof ConstantVector(FlatVector value, int _)) {
            VectorBuilder owned = VectorBuilder.of(type, 1);
            owned.append(new ConstantVector(value, 1));
            return new Zone.Constant(
                    owned.build(), new ColumnStatistics(null, null, size, value.isNull(0) ? size : 0, -1));
        }
        FlatVector flat = vector.flatten(scratch);
        Selection present = Selection.notNull(flat.nulls(), size, scratch);
        ColumnStatistics statistics = new ColumnStatistics(null, null, size, size - present.count(), -1);
        if (flat instanceof LongVector numbers && !present.isEmpty() && type.isFloating()) {
            statistics = floatingBounds(numbers, present);
        } else if (flat instanceof LongVector numbers && !present.isEmpty()) {
            Extremes range = Extremes.of(((LongVector) numbers.take(present, scratch)).values(), 0, present.count());
            statistics = bounded(Values.fromLong(type, range.min()), Values.fromLong(type, range.max()), size, present);
            // Filters and arithmetic are quicker on the numbers themselves than through a dictionary.
            if (Long.compareUnsigned(range.max() - range.min(), IntegerZone.WIDEST) < 0) {
                return IntegerZone.of(numbers, range.min(), range.max(), statistics, scratch);
            }
        } else if (flat instanceof BytesVector strings && !present.isEmpty() && type != SimpleType.VARIANT) {
            statistics = stringBounds(strings, vector, present, scratch);
        }
        if (vector instanceof DictionaryVector(FlatVector dictionary, int[] ids, int _)) {
            Codes codes = Codes.of(ids, size, dictionary.size() - 1);
            return new Zone.Encoded(shared.of(path, dictionary), codes, 0, statistics);
        }
        if (flat instanceof StructVector struct) {
            List<DataType> types = ((StructType) type).types();
            List<Zone> members = IntStream.range(0, types.size())
                    .mapToObj(i -> encode(types.get(i), struct.fields().get(i), path + "/" + i, shared, scratch))
                    .toList();
            return new Zone.Struct(members, PackedVectors.copyOfNulls(struct), statistics);
        }
        Vector owned = PackedVectors.copy(type, flat, path, shared, scratch);
        return new Zone.Plain(owned, owned.bytes(), statistics);
    }

    /// A NaN spoils both the least and the greatest, and then there are no bounds.
    private static ColumnStatistics floatingBounds(LongVector numbers, Selection present) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < present.count(); i++) {
            double value = Double.longBitsToDouble(numbers.values()[present.rows()[i]]);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return Double.isNaN(max)
                ? bounded(null, null, numbers.size(), present)
                : bounded(min, max, numbers.size(), present);
    }

    private static ColumnStatistics stringBounds(
            BytesVector strings, Vector given, Selection present, Scratch scratch) {
        Selection candidates =
                given instanceof DictionaryVector encoded ? firstUses(encoded, present, scratch) : present;
        Extremes rows = Extremes.rowsOf(strings, candidates.rows(), 0, candidates.count(), false);
        return bounded(bound(strings, (int) rows.min()), bound(strings, (int) rows.max()), strings.size(), present);
    }

    /// One row for each entry that is used.
    private static Selection firstUses(DictionaryVector encoded, Selection present, Scratch scratch) {
        long[] seen = scratch.bitmap(encoded.dictionary().size());
        int[] rows = scratch.ints(present.count());
        int count = 0;
        for (int i = 0; i < present.count(); i++) {
            int id = encoded.ids()[present.rows()[i]];
            if (!Bitmaps.get(seen, id)) {
                Bitmaps.set(seen, id);
                rows[count++] = present.rows()[i];
            }
        }
        return new Selection(rows, count);
    }

    private static @Nullable Object bound(BytesVector strings, int row) {
        return strings.lengths()[row] > LONGEST_BOUND ? null : Values.get(SimpleType.BINARY, strings, row);
    }

    private static ColumnStatistics bounded(@Nullable Object min, @Nullable Object max, int size, Selection present) {
        return new ColumnStatistics(min, max, size, size - present.count(), -1);
    }
}
