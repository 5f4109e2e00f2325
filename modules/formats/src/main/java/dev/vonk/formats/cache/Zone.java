package dev.vonk.formats.cache;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// [#ROWS] rows of one column, or its last few, in the form in which the cache keeps them. A zone never changes.
sealed interface Zone permits IntegerZone, Zone.Encoded, Zone.Plain, Zone.Struct, Zone.Constant {
    int ROWS = 1 << 13;

    /// The rows `first + rows`, which lie in one [Codes#STRIPE].
    Vector read(int first, Selection rows, Scratch scratch);

    ColumnStatistics statistics();

    long bytes();

    /// Ids into a dictionary that several zones share.
    ///
    /// @param fewestPerStripe a read of fewer rows gives plain values. At that rate a scan has fewer rows than the
    ///     dictionary has entries, and whoever works through those would lose by it.
    record Encoded(FlatVector dictionary, Codes ids, int fewestPerStripe, ColumnStatistics statistics) implements Zone {
        @Override
        public Vector read(int first, Selection rows, Scratch scratch) {
            int[] selected = scratch.ints(rows.count());
            ids.read(first, rows, selected);
            Vector encoded = new DictionaryVector(dictionary, selected, rows.count());
            return rows.count() >= fewestPerStripe ? encoded : encoded.flatten(scratch);
        }

        @Override
        public long bytes() {
            return ids.bytes();
        }
    }

    /// @param values as [PackedVectors#copy] makes them
    record Plain(Vector values, long bytes, ColumnStatistics statistics) implements Zone {
        @Override
        public Vector read(int first, Selection rows, Scratch scratch) {
            return Codes.isDense(rows)
                    ? PackedVectors.slice(values, first, rows.count(), scratch)
                    : values.take(PackedVectors.positions(first, rows, scratch), rows.count(), scratch);
        }
    }

    /// A struct, with a zone for each member.
    record Struct(List<Zone> members, long @Nullable [] nulls, ColumnStatistics statistics) implements Zone {
        @Override
        public Vector read(int first, Selection rows, Scratch scratch) {
            List<Vector> fields = new ArrayList<>(members.size());
            members.forEach(member -> fields.add(member.read(first, rows, scratch)));
            return new StructVector(fields, PackedVectors.bits(nulls, first, rows, scratch), rows.count());
        }

        @Override
        public long bytes() {
            return members.stream().mapToLong(Zone::bytes).sum() + (nulls == null ? 0 : 8L * nulls.length);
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
}
