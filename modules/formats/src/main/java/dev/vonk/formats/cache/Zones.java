package dev.vonk.formats.cache;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.formats.buffer.Extremes;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Chooses the form of a zone, and copies a vector into it.
final class Zones {
    /// A longer string is no bound worth its memory.
    private static final int LONGEST_BOUND = 256;

    private Zones() {}

    /// @param shared gives the column's one dictionary for any copy of it
    static Zone encode(DataType type, Vector vector, UnaryOperator<FlatVector> shared, Scratch scratch) {
        int size = vector.size();
        if (vector instanceof ConstantVector(FlatVector value, int _)) {
            return new Zone.Constant(
                    copy(type, value.take(new int[1], 1, scratch)).build(),
                    new ColumnStatistics(null, null, size, value.isNull(0) ? size : 0, -1));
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
            return new Zone.Encoded(shared.apply(dictionary), Codes.of(ids, size, dictionary.size() - 1), statistics);
        }
        VectorBuilder owned = copy(type, flat);
        return new Zone.Plain(owned.build(), owned.bytes(), statistics);
    }

    private static VectorBuilder copy(DataType type, Vector vector) {
        VectorBuilder owned = VectorBuilder.of(type, vector.size());
        owned.append(vector);
        return owned;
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
