package dev.vonk.formats.parquet.read;

import dev.vonk.data.Variants;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.formats.parquet.Node;
import dev.vonk.formats.parquet.SparkTypes;
import dev.vonk.functions.variant.ShreddedVariants;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Reads a struct, list or map by putting its leaves' levels and values together.
///
/// Each entry of a leaf has a repetition level (the depth of the list that it continues) and a definition level (how
/// far down its path is not null). Any one leaf thus tells the shape of everything above it.
final class NestedReader implements ColumnReader {
    /// A part of the column, bound to the file. The leaf `witness` tells where it is null and how long its lists
    /// are.
    private sealed interface Part {
        record Missing(DataType type) implements Part {}

        record Leaf(DataType type, int definition, LeveledReader witness) implements Part {}

        record Struct(int definition, List<Part> members, LeveledReader witness) implements Part {}

        record Variant(Part halves) implements Part {}

        record Shredded(StructType stored, Part group) implements Part {}

        record Repeated(int definition, Part element, LeveledReader witness) implements Part {}
    }

    /// Which entries start a value of a part: those within `repetition` lists, all of which have elements.
    private record Slots(int repetition, int definition) {
        /// 1 or 0, which loops can add with no branch.
        int startsAt(LeveledReader leaf, int entry) {
            return leaf.sharedDefinition >= 0
                    ? ~(leaf.sharedDefinition - definition) >>> 31
                    : ~(repetition - leaf.repetitions[entry] | leaf.definitions[entry] - definition) >>> 31;
        }
    }

    private static final String MISFIT = "the parts of a nested column do not fit together";

    private final FileColumns columns;
    private final Function<LeafColumn, Pages> pagesOf;
    private final List<LeveledReader> leaves = new ArrayList<>();
    private final Part root;

    NestedReader(Node node, DataType type, FileColumns columns, Function<LeafColumn, Pages> pagesOf) {
        this.columns = columns;
        this.pagesOf = pagesOf;
        root = bind(node, type, false);
    }

    /// @param exactNames for the keys of a shredded variant, which may differ in case alone
    private Part bind(@Nullable Node node, DataType type, boolean exactNames) {
        int firstLeaf = leaves.size();
        return switch (node) {
            case null -> new Part.Missing(type);
            case Node.Unreadable other -> throw VonkException.unsupported(other.feature());
            case Node.Leaf leaf
            when type == SimpleType.NULL -> {
                leaves.add(levelsOf(leaf));
                yield new Part.Missing(type);
            }
            case Node.Leaf leaf -> {
                leaves.add(new LeveledReader(pagesOf.apply(columns.bind(leaf, type)), leaf, type));
                yield new Part.Leaf(type, leaf.definition(), leaves.getLast());
            }
            case Node.Struct struct
            when type instanceof StructType wanted -> {
                List<Part> members = wanted.fields().stream()
                        .map(field -> bind(
                                exactNames
                                        ? Node.find(struct.members(), field.name(), true)
                                        : columns.find(struct.members(), field),
                                field.type(),
                                exactNames))
                        .toList();
                if (leaves.size() == firstLeaf) {
                    leaves.add(levelsOf(firstLeaf(struct)));
                    if (columns.structsOfMissingAreNull() && !members.isEmpty() && !exactNames) {
                        yield new Part.Missing(type);
                    }
                }
                yield new Part.Struct(struct.definition(), members, leaves.get(firstLeaf));
            }
            case Node.Struct struct
            when type == SimpleType.VARIANT -> {
                if (Node.find(struct.members(), "typed_value", true) != null) {
                    StructType stored = SparkTypes.stored(struct);
                    yield new Part.Shredded(stored, bind(struct, stored, true));
                }
                yield new Part.Variant(bind(struct, Variants.HALVES, false));
            }
            case Node.Repeated list
            when type instanceof ArrayType wanted ->
                new Part.Repeated(
                        list.definition(), bind(list.element(), wanted.element(), exactNames), leaves.get(firstLeaf));
            case Node.Repeated map
            when map.map() && type instanceof MapType wanted -> {
                List<Node> stored = ((Node.Struct) map.element()).members();
                List<Part> members =
                        List.of(bind(stored.get(0), wanted.key(), false), bind(stored.get(1), wanted.value(), false));
                Part entry = new Part.Struct(map.definition() + 1, members, leaves.get(firstLeaf));
                yield new Part.Repeated(map.definition(), entry, leaves.get(firstLeaf));
            }
            default -> throw columns.mismatch(node, type);
        };
    }

    private LeveledReader levelsOf(Node.Leaf leaf) {
        return new LeveledReader(pagesOf.apply(new LeafColumn(leaf, SimpleType.NULL, Conversion.NONE)), leaf, null);
    }

    private static Node.Leaf firstLeaf(Node node) {
        return switch (node) {
            case Node.Leaf leaf -> leaf;
            case Node.Struct struct -> firstLeaf(struct.members().getFirst());
            case Node.Repeated list -> firstLeaf(list.element());
            case Node.Unreadable other -> throw VonkException.unsupported(other.feature());
        };
    }

    @Override
    public Vector read(long first, Selection rows, Scratch scratch) {
        leaves.forEach(leaf -> leaf.read(first, rows, scratch));
        return assemble(root, new Slots(0, 0), rows.count(), scratch);
    }

    private static Vector assemble(Part part, Slots slots, int size, Scratch scratch) {
        return switch (part) {
            case Part.Missing(DataType type) -> ConstantVector.of(type, null, size);
            case Part.Leaf(DataType type, int definition, LeveledReader leaf) -> {
                long[] nulls = nulls(leaf, slots, definition, size, scratch);
                Vector values = leaf.values;
                if (values == null) {
                    yield size == 0 ? VectorBuilder.of(type, 0).build() : ConstantVector.of(type, null, size);
                }
                yield nulls == null ? values : Nulls.spread(values, nulls, size, scratch);
            }
            case Part.Struct(int definition, List<Part> members, LeveledReader witness) ->
                new StructVector(
                        members.stream()
                                .map(member -> assemble(member, slots, size, scratch))
                                .toList(),
                        nulls(witness, slots, definition, size, scratch),
                        size);
            case Part.Variant(Part halves) ->
                Variants.join((StructVector) assemble(halves, slots, size, scratch), scratch);
            case Part.Shredded(StructType stored, Part group) ->
                ShreddedVariants.assemble(stored, assemble(group, slots, size, scratch), scratch);
            case Part.Repeated list -> assembleLists(list, slots, size, scratch);
        };
    }

    private static ListVector assembleLists(Part.Repeated list, Slots slots, int size, Scratch scratch) {
        LeveledReader witness = list.witness;
        long[] nulls = nulls(witness, slots, list.definition, size, scratch);
        Slots elementSlots = new Slots(slots.repetition + 1, list.definition + 1);
        int[] starts = scratch.ints(size + 1);
        int[] lengths = scratch.ints(size);
        int elements = 0;

        for (int entry = 0, slot = 0; entry < witness.entries; entry++) {
            starts[slot] = elements;
            slot += slots.startsAt(witness, entry);
            elements += elementSlots.startsAt(witness, entry);
        }
        starts[size] = elements;
        for (int slot = 0; slot < size; slot++) {
            lengths[slot] = starts[slot + 1] - starts[slot];
        }
        return new ListVector(assemble(list.element, elementSlots, elements, scratch), starts, lengths, nulls, size);
    }

    private static long @Nullable [] nulls(LeveledReader leaf, Slots slots, int definition, int size, Scratch scratch) {
        if (leaf.sharedDefinition >= 0) {
            Damage.check(size == slots.startsAt(leaf, 0) * leaf.entries, MISFIT);
            return size == 0 || leaf.sharedDefinition >= definition ? null : Bitmaps.full(size, scratch);
        }
        long[] nulls = scratch.bitmap(leaf.entries);
        boolean any = false;
        int slot = 0;
        for (int entry = 0; entry < leaf.entries; entry++) {
            int starts = slots.startsAt(leaf, entry);
            if ((starts & leaf.definitions[entry] - definition >>> 31) != 0) {
                Bitmaps.set(nulls, slot);
                any = true;
            }
            slot += starts;
        }
        Damage.check(slot == size, MISFIT);
        return any ? nulls : null;
    }

    @Override
    public void close() {
        leaves.forEach(LeveledReader::close);
    }
}
