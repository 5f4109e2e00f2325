package dev.vonk.functions.nested;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Ordering;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.Arrays;
import java.util.List;

/// Finding an element or a key.
final class Lookups {
    private Lookups() {}

    @Scalar(
            names = {"element_at", "try_element_at"},
            types = "array|map, any",
            about =
                    "The value for a key of a map, or the element at a position that counts from 1, or from the end if it is negative. Past the end, `try_element_at` gives NULL.",
            example = "element_at(array(5, 6, 7), -1) => 7")
    static Expression bindElementAt(Binding call) {
        if (call.type(0) instanceof MapType map) {
            DataType key = Operands.tightest(call, map.key(), keyType(call, map), "MAP_FUNCTION_DIFF_TYPES");
            return Extraction.bind(Operands.withKeys(call, call.argument(0), key), call.argument(1), true, call.mode());
        }
        Operands.requirePosition(call);
        boolean mustExist = call.mode().ansi() && call.name().equals("element_at");
        Call element = new Binding(
                        "element_at_position",
                        List.of(call.argument(0), call.argument(1), new Literal(SimpleType.BOOLEAN, mustExist)),
                        call.mode())
                .declared(Operands.element(call.argument(0)));
        return Binding.withNullable(
                element, element.nullable() || !mustExist || Operands.containsNull(call.argument(0)));
    }

    @Scalar(
            names = "element_at_position",
            types = "array, int, const boolean -> any",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static Kernel elementAt(Site site) {
        boolean mustExist = (Boolean) site.constant(2);
        return (arguments, count, scratch) -> {
            ListVector lists = Lists.of(arguments.getFirst(), scratch);
            long[] positions = Lists.longs(arguments.get(1), scratch);
            int[] sources = scratch.ints(count);
            for (int row = 0; row < count; row++) {
                long position = positions[row];
                int length = lists.lengths()[row];
                boolean exists = Math.abs(position) <= length;
                if (position == 0) {
                    throw positionZero();
                } else if (!exists && mustExist) {
                    throw new VonkException(
                            Kind.INDEX_OUT_OF_BOUNDS,
                            "INVALID_ARRAY_INDEX_IN_ELEMENT_AT",
                            "An array of length " + length + " has no position " + position
                                    + ". `try_element_at` gives NULL there.");
                }
                sources[row] =
                        exists ? lists.starts()[row] + (int) (position > 0 ? position - 1 : length + position) : -1;
            }
            return Lists.pick(site.type(), lists.elements(), sources, count, scratch);
        };
    }

    static VonkException positionZero() {
        return new VonkException(
                Kind.RUNTIME,
                "INVALID_INDEX_OF_ZERO",
                "There is no position 0: the first element is 1, and the last is -1.");
    }

    @Scalar(
            names = "get",
            types = "array, int",
            about = "The element at an index that counts from 0, or NULL if there is none.",
            example = "get(array(5, 6), 1) => 6")
    static Expression bindGet(Binding call) {
        return Extraction.bind(
                call.argument(0),
                call.argument(1),
                true,
                new Mode(false, call.mode().timeZone()));
    }

    @Scalar(
            names = "array_size",
            types = "array|void",
            about = "The number of elements, which for NULL is NULL in any mode.",
            example = "array_size(array(1, 2)) => 2")
    static Expression bindArraySize(Binding call) {
        return Functions.bind("size", call.arguments(), Mode.NEUTRAL);
    }

    @Scalar(
            names = "array_contains",
            types = "array|void, any",
            about = "Whether the value is among the elements. NULL if it is not, and an element is NULL.",
            example = "array_contains(array(1, 2), 2) => true")
    static Expression bindContains(Binding call) {
        requireTyped(call);
        Expression array = call.argument(0);
        DataType element = Operands.wider(call, Operands.element(array), call.type(1), "ARRAY_FUNCTION_DIFF_TYPES");
        Call contains = comparing(call, array, element).declared();
        return Binding.withNullable(contains, contains.nullable() || Operands.containsNull(array));
    }

    @Scalar(names = "array_contains", types = "array, any -> boolean")
    static Kernel contains(Site site) {
        Ordering ordering = Ordering.of(site.type(1));
        return (arguments, count, scratch) -> {
            ListVector lists = Lists.of(arguments.getFirst(), scratch);
            long[] found = positions(lists, arguments.getLast(), ordering, scratch);
            boolean hasNulls = Operands.containsNull(site.call().argument(0))
                    && Vectors.entries(lists.elements()).nulls() != null;
            long[] unknown = hasNulls ? scratch.bitmap(count) : null;
            for (int row = 0; row < count; row++) {
                found[row] = Long.signum(found[row]);
                if (unknown != null && found[row] == 0 && hasNull(lists, row)) {
                    Bitmaps.set(unknown, row);
                }
            }
            return new LongVector(found, unknown, count);
        };
    }

    @Scalar(
            names = "map_contains_key",
            types = "map|void, any",
            about = "Whether the map has the key.",
            example = "map_contains_key(map(1, 'a'), 2) => false")
    static Expression bindContainsKey(Binding call) {
        requireTyped(call);
        MapType map = (MapType) call.type(0);
        DataType key = Operands.wider(call, map.key(), keyType(call, map), "MAP_FUNCTION_DIFF_TYPES");
        return call.call("array_contains", call.call("map_keys", call.argument(0)), call.cast(call.argument(1), key));
    }

    @Scalar(
            names = "array_position",
            types = "array, any",
            about = "The position, counted from 1, at which the value first occurs, or 0.",
            example = "array_position(array(5, 6, 6), 6) => 2")
    static Expression bindPosition(Binding call) {
        return comparingTightly(call).declared();
    }

    @Scalar(names = "array_position", types = "array, any -> bigint")
    static Kernel position(Site site) {
        Ordering ordering = Ordering.of(site.type(1));
        return (arguments, count, scratch) -> new LongVector(
                positions(Lists.of(arguments.getFirst(), scratch), arguments.getLast(), ordering, scratch),
                null,
                count);
    }

    @Scalar(
            names = "array_remove",
            types = "array, any",
            about = "The array without the elements that equal the value.",
            example = "array_remove(array(1, 2, NULL, 1), 1) => [2, NULL]")
    static Expression bindRemove(Binding call) {
        return comparingTightly(call).declared();
    }

    @Scalar(names = "array_remove", types = "array, any -> $1")
    static Kernel remove(Site site) {
        Ordering ordering = Ordering.of(site.type(1));
        return (arguments, count, scratch) -> {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            int[] kept = scratch.ints(lists.elements().size());
            int size = 0;
            for (int row = 0; row < count; row++) {
                for (int i = lists.starts()[row], end = Lists.end(lists, row); i < end; i++) {
                    kept[size] = i;
                    size += ordering.compare(lists.elements(), i, arguments.getLast(), row) == 0 ? 0 : 1;
                }
            }
            return Lists.keep(lists, new Selection(kept, size), scratch);
        };
    }

    @Scalar(
            names = {"array_min", "array_max"},
            types = "array|void",
            about = "The least or the greatest element that is not NULL.",
            example = "array_max(array(1, NULL, 3)) => 3")
    static Expression bindExtreme(Binding call) {
        Expression array = Operands.array(call, 0);
        Operands.requireOrdered(call, Operands.element(array));
        return call.with(array).declared(Operands.element(array));
    }

    @Scalar(
            names = {"array_min", "array_max"},
            types = "array -> any",
            nulls = Nulls.STRICT_AND_MORE)
    static Kernel extreme(Site site) {
        boolean least = site.call().function().equals("array_min");
        return (arguments, count, scratch) -> {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            if (!site.type().isFloating()
                    && lists.elements().flatten(scratch) instanceof LongVector integers
                    && integers.nulls() == null) {
                return extremeIntegers(lists, integers.values(), least ? -1 : 0, scratch);
            }
            Elements elements = Elements.inOrder(site.type(), lists.elements(), least, false, scratch);
            int[] sources = scratch.ints(count);
            for (int row = 0; row < count; row++) {
                int best = lists.lengths()[row] == 0 ? -1 : lists.starts()[row];
                for (int i = lists.starts()[row] + 1, end = Lists.end(lists, row); i < end; i++) {
                    best = elements.compare(i, best) < 0 ? i : best;
                }
                sources[row] = best;
            }
            return Lists.pick(site.type(), lists.elements(), sources, count, scratch);
        };
    }

    /// Keeps the best so far at each element, since a loop for each list would stumble at each list's end.
    ///
    /// @param flip all ones to find the least
    private static Vector extremeIntegers(ListVector packed, long[] values, long flip, Scratch scratch) {
        int size = packed.elements().size();
        long[] bests = scratch.longs(size + 1);
        Arrays.fill(bests, 0, size + 1, 0);
        for (int row = 0; row < packed.size(); row++) {
            bests[packed.starts()[row]] = -1;
        }
        long best = 0;
        for (int i = 0; i < size; i++) {
            long value = values[i] ^ flip;
            long opens = bests[i];
            bests[i] = best;
            best = Math.max(value, best & ~opens | value & opens);
        }
        bests[size] = best;
        long[] extremes = scratch.longs(packed.size());
        long[] empty = scratch.bitmap(packed.size());
        for (int row = 0; row < packed.size(); row++) {
            extremes[row] = bests[Lists.end(packed, row)] ^ flip;
            empty[row >>> 6] |= (long) (packed.lengths()[row] - 1 >>> 31) << row;
        }
        return new LongVector(extremes, empty, packed.size());
    }

    static boolean hasNull(ListVector lists, int row) {
        for (int i = lists.starts()[row], end = Lists.end(lists, row); i < end; i++) {
            if (lists.elements().isNull(i)) {
                return true;
            }
        }
        return false;
    }

    /// Where each list first has its row's value, counted from 1, or 0.
    static long[] positions(ListVector all, Vector wanted, Ordering ordering, Scratch scratch) {
        ListVector lists = Lists.trimmed(all, scratch);
        FlatVector elements = lists.elements().flatten(scratch);
        FlatVector values = wanted.flatten(scratch);
        long[] prints = Fingerprints.of(ordering, elements, scratch);
        long[] wantedPrints = Fingerprints.of(ordering, values, scratch);
        long[] positions = scratch.longs(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            int at = lists.starts()[row];
            int end = Lists.end(lists, row);
            while (at < end && (prints[at] != wantedPrints[row] || !ordering.equal(elements, at, values, row))) {
                at++;
            }
            positions[row] = at < end ? at - lists.starts()[row] + 1 : 0;
        }
        return positions;
    }

    /// The type of the key that is looked for. A literal takes the collation of the map's keys.
    private static DataType keyType(Binding call, MapType map) {
        return map.key() instanceof StringType && call.argument(1) instanceof Literal(StringType _, var _)
                ? map.key()
                : call.type(1);
    }

    private static void requireTyped(Binding call) {
        if (call.type(0) == SimpleType.NULL || call.type(1) == SimpleType.NULL) {
            throw call.mismatch("NULL_TYPE", "a NULL must be cast to a type");
        }
    }

    private static Binding comparingTightly(Binding call) {
        Expression array = call.argument(0);
        return comparing(
                call,
                array,
                Operands.tightest(call, Operands.element(array), call.type(1), "ARRAY_FUNCTION_DIFF_TYPES"));
    }

    private static Binding comparing(Binding call, Expression array, DataType element) {
        Operands.requireOrdered(call, element);
        return call.with(Operands.withElements(call, array, element), call.cast(call.argument(1), element));
    }
}
