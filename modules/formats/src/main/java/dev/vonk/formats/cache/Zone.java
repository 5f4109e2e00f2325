package dev.vonk.formats.cache;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.table.ColumnStatistics;
import org.jspecify.annotations.Nullable;

/// [#ROWS] rows of one column, or its last few, in the form in which the cache keeps them. A zone never changes.
sealed interface Zone permits IntegerZone, Zone.Encoded, Zone.Plain, Zone.Constant {
    int ROWS = 1 << 13;

    /// The rows `first + rows`, which lie in one [Codes#STRIPE].
    Vector read(int first, Selection rows, Scratch scratch);

    ColumnStatistics statistics();

    long bytes();

    /// Ids into the one dictionary that all zones of the column share.
    record Encoded(FlatVector dictionary, Codes ids, ColumnStatistics statistics) implements Zone {
        @Override
        public Vector read(int first, Selection rows, Scratch scratch) {
            int[] selected = scratch.ints(rows.count());
            ids.read(first, rows, selected);
            return new DictionaryVector(dictionary, selected, rows.count());
        }

        @Override
        public long bytes() {
            return ids.bytes();
        }
    }

    record Plain(FlatVector values, long bytes, ColumnStatistics statistics) implements Zone {
        @Override
        public Vector read(int first, Selection rows, Scratch scratch) {
            int count = rows.count();
            if (Codes.isDense(rows) && values instanceof LongVector(long[] all, long[] nulls, int _)) {
                long[] part = scratch.longs(count);
                System.arraycopy(all, first, part, 0, count);
                return new LongVector(part, nullsOf(nulls, first, rows, scratch), count);
            }
            return values.take(positions(first, rows, scratch), count, scratch);
        }
    }

    record Constant(FlatVector value, ColumnStatistics statistics) implements Zone {
        @Override
        public Vector read(int first, Selection rows, Scratch scratch) {
            return new ConstantVector(value, rows.count());
        }

        @Override
        public long bytes() {
            return value.bytes();
        }
    }

    /// The bits of `nulls` at `first + rows`.
    static long @Nullable [] nullsOf(long @Nullable [] nulls, int first, Selection rows, Scratch scratch) {
        if (nulls == null) {
            return null;
        }
        if (first % Long.SIZE != 0 || !Codes.isDense(rows)) {
            return Bitmaps.take(nulls, positions(first, rows, scratch), rows.count(), scratch);
        }
        long[] part = scratch.longs(Bitmaps.words(rows.count()));
        System.arraycopy(nulls, first / Long.SIZE, part, 0, Bitmaps.words(rows.count()));
        return part;
    }

    private static int[] positions(int first, Selection selection, Scratch scratch) {
        int[] rows = selection.rows();
        int[] positions = scratch.ints(selection.count());
        for (int i = 0; i < selection.count(); i++) {
            positions[i] = first + rows[i];
        }
        return positions;
    }
}
