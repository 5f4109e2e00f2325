package dev.vonk.formats.parquet.write;

import dev.vonk.data.Variants;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.jspecify.annotations.Nullable;

/// Takes one batch's nested vectors apart into leaf columns with repetition and definition levels, a whole vector at a
/// time.
final class Shredder {
    /// The places that a column has for some rows: one for each value, and one for each null or empty list above
    /// it.
    ///
    /// @param repetitions absent if no list lies above
    /// @param definitions absent if every slot holds a value
    /// @param rows for each of the first `filled` slots that hold a value, its row in the vector at hand
    record Slots(int count, int @Nullable [] repetitions, int @Nullable [] definitions, int[] rows, int filled) {
        static Slots ofRows(int count) {
            return new Slots(count, null, null, Selection.all(count).rows(), count);
        }

        Slots withRows(int[] others) {
            return new Slots(count, repetitions, definitions, others, filled);
        }
    }

    private final Iterator<ColumnWriter> leaves;
    private final int rowCount;
    private final Scratch scratch;

    Shredder(List<ColumnWriter> leaves, int rowCount, Scratch scratch) {
        this.leaves = leaves.iterator();
        this.rowCount = rowCount;
        this.scratch = scratch;
    }

    /// Hands the vectors of a group's members to the next leaves.
    void members(SchemaNode group, List<Vector> vectors, Slots slots) {
        for (int i = 0; i < vectors.size(); i++) {
            long mark = scratch.mark();
            member(group.children().get(i), vectors.get(i), slots);
            scratch.release(mark);
        }
    }

    void member(SchemaNode node, Vector vector, Slots outer) {
        FlatVector entries = entries(vector);
        Slots slots = enter(node, entries, outer.withRows(entryNumbers(vector, outer)));
        if (node.isLeaf()) {
            leaves.next().write(entries, !(vector instanceof FlatVector), slots, rowCount, scratch);
        } else if (entries instanceof BytesVector variants) {
            members(
                    node,
                    Variants.split(variants.withNulls(unused(slots, variants.size())))
                            .fields(),
                    slots);
        } else if (entries instanceof StructVector struct) {
            members(node, struct.fields(), slots);
        } else {
            ListVector lists = (ListVector) entries;
            SchemaNode repeated = node.children().getFirst();
            Slots elements = repeat(repeated, lists, slots);
            if (repeated.children().size() == 1) {
                members(repeated, List.of(lists.elements()), elements);
            } else {
                StructVector pairs = (StructVector) entries(lists.elements());
                members(repeated, pairs.fields(), elements.withRows(entryNumbers(lists.elements(), elements)));
            }
        }
    }

    /// The rows that no slot holds. Under a null struct they need not be null, nor be variants at all.
    private static long[] unused(Slots slots, int size) {
        long[] bits = new long[Bitmaps.words(size)];
        Arrays.fill(bits, -1);
        for (int i = 0; i < slots.filled(); i++) {
            bits[slots.rows()[i] >>> 6] &= ~(1L << slots.rows()[i]);
        }
        return bits;
    }

    private static FlatVector entries(Vector vector) {
        return switch (vector) {
            case FlatVector flat -> flat;
            case DictionaryVector encoded -> encoded.dictionary();
            case ConstantVector constant -> constant.value();
        };
    }

    /// Where the slots' rows are among the vector's [#entries].
    private int[] entryNumbers(Vector vector, Slots slots) {
        return switch (vector) {
            case FlatVector _ -> slots.rows();
            case DictionaryVector encoded
            when slots.rows() == Selection.all(slots.filled()).rows() -> encoded.ids();
            case DictionaryVector encoded -> Gather.ints(encoded.ids(), slots.rows(), slots.filled(), scratch);
            case ConstantVector _ -> filled(slots.filled(), 0);
        };
    }

    /// Raises the slots whose value is not null to the node's definition level.
    private Slots enter(SchemaNode node, FlatVector entries, Slots slots) {
        long[] nulls = entries.nulls();
        if (node.element().getRepetition_type() == FieldRepetitionType.REQUIRED) {
            if (Bitmaps.take(nulls, slots.rows(), slots.filled(), scratch) != null) {
                throw new VonkException(
                        VonkException.Kind.RUNTIME,
                        "NULL_MAP_KEY",
                        "A map in the column `" + node.path().getFirst() + "` has a null key.");
            }
            return slots;
        }
        int[] outer = slots.definitions();
        if (outer == null) {
            return nulls == null ? slots : enterFromFull(node.definition(), nulls, slots);
        }
        int parentLevel = node.definition() - 1;
        int[] outerRows = slots.rows();
        int[] definitions = scratch.ints(slots.count());
        int[] rows = scratch.ints(slots.filled());
        int filled = 0;
        for (int slot = 0, next = 0; slot < slots.count(); slot++) {
            int level = outer[slot];
            if (level == parentLevel) {
                int row = outerRows[next++];
                int present = nulls == null ? 1 : (int) (~nulls[row >>> 6] >>> row & 1);
                rows[filled] = row;
                filled += present;
                level += present;
            }
            definitions[slot] = level;
        }
        return new Slots(
                slots.count(), slots.repetitions(), filled == slots.count() ? null : definitions, rows, filled);
    }

    /// The usual case of [#enter], in which no slot is empty so far.
    private Slots enterFromFull(int level, long[] nulls, Slots slots) {
        int count = slots.count();
        int[] outerRows = slots.rows();
        int[] definitions = scratch.ints(count);
        int[] rows = scratch.ints(count);
        int filled = 0;
        for (int slot = 0; slot < count; slot++) {
            int row = outerRows[slot];
            int absent = (int) (nulls[row >>> 6] >>> row) & 1;
            rows[filled] = row;
            filled += 1 - absent;
            definitions[slot] = level - absent;
        }
        return new Slots(count, slots.repetitions(), filled == count ? null : definitions, rows, filled);
    }

    /// Gives each element of each list a slot.
    private Slots repeat(SchemaNode repeated, ListVector lists, Slots slots) {
        long total = slots.count();
        for (int i = 0; i < slots.filled(); i++) {
            total += Math.max(0, lists.lengths()[slots.rows()[i]] - 1);
        }
        int[] repetitions = filled(Math.toIntExact(total), repeated.repetition());
        int[] definitions = filled((int) total, repeated.definition());
        int[] rows = scratch.ints((int) total);
        int[] outerRepetitions = slots.repetitions();
        int[] outerDefinitions = slots.definitions();
        int listLevel = repeated.definition() - 1;
        int count = 0;
        int filled = 0;
        for (int slot = 0, next = 0; slot < slots.count(); slot++) {
            repetitions[count] = outerRepetitions == null ? 0 : outerRepetitions[slot];
            int level = outerDefinitions == null ? listLevel : outerDefinitions[slot];
            int row = level == listLevel ? slots.rows()[next++] : -1;
            int length = row < 0 ? 0 : lists.lengths()[row];
            if (length == 0) {
                definitions[count++] = level;
            }
            for (int i = 0; i < length; i++) {
                rows[filled++] = lists.starts()[row] + i;
            }
            count += length;
        }
        return new Slots(count, repetitions, filled == count ? null : definitions, rows, filled);
    }

    private int[] filled(int count, int value) {
        int[] array = scratch.ints(count);
        Arrays.fill(array, 0, count, value);
        return array;
    }
}
