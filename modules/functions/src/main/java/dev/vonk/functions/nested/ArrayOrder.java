package dev.vonk.functions.nested;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.random.MersenneTwister;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/// Sorting and shuffling arrays.
final class ArrayOrder {
    private static final int SHORT_ARRAY = 12;

    private ArrayOrder() {}

    @Scalar(
            names = "sort_array",
            types = {"array|void", "array|void, any"},
            about =
                    "The elements in ascending order, or descending if the second argument is false. NULL counts as least.",
            example = "sort_array(array(2, NULL, 1)) => [NULL, 1, 2]")
    static Expression bindSort(Binding call) {
        Expression array = Operands.array(call, 0);
        Operands.requireOrdered(call, Operands.element(array));
        Expression ascending = call.count() == 1 ? Literal.TRUE : call.argument(1);
        if (ascending.type() != SimpleType.BOOLEAN && ascending.type() != SimpleType.NULL) {
            throw call.unexpectedType(1, "BOOLEAN");
        }
        return new Binding("sort_elements", List.of(array, ascending, ascending), call.mode()).declared();
    }

    /// The constants tell whether the order is ascending, and whether nulls come first.
    @Scalar(names = "sort_elements", types = "array, const boolean, const boolean -> $1", internal = true)
    static Kernel sort(Site site) {
        DataType element = Values.elementType(site.type());
        boolean ascending = (Boolean) site.constant(1);
        boolean nullsFirst = (Boolean) site.constant(2);
        return (arguments, _, scratch) -> {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            FlatVector values = lists.elements().flatten(scratch);
            if (ascending && !element.isFloating() && values instanceof LongVector longs && longs.nulls() == null) {
                return Lists.over(lists, sortIntegers(lists, longs, scratch));
            }
            int[] order = Elements.inOrder(element, values, ascending, nullsFirst, scratch)
                    .sortEach(lists);
            return Lists.over(lists, values.take(order, values.size(), scratch));
        };
    }

    private static Vector sortIntegers(ListVector packed, LongVector values, Scratch scratch) {
        long[] sorted = scratch.longs(values.size());
        System.arraycopy(values.values(), 0, sorted, 0, values.size());
        for (int row = 0; row < packed.size(); row++) {
            if (packed.lengths()[row] <= SHORT_ARRAY) {
                insertionSort(sorted, packed.starts()[row], Lists.end(packed, row));
            } else {
                Arrays.sort(sorted, packed.starts()[row], Lists.end(packed, row));
            }
        }
        return new LongVector(sorted, null, values.size());
    }

    /// The JDK's sort costs more to call than a short array does to sort.
    private static void insertionSort(long[] values, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long carried = values[i];
            for (int at = from; at < i; at++) {
                long other = values[at];
                values[at] = Math.min(other, carried);
                carried = Math.max(other, carried);
            }
            values[i] = carried;
        }
    }

    /// A missing seed is drawn here, so that a task that runs again gives the same rows.
    @Scalar(
            names = "shuffle",
            types = {"array|void", "array|void, const bigint"},
            about = "The elements in a random order. A seed makes it repeatable.",
            example = "shuffle(array(1, 2, 3, 4, 5), 7) => [1, 2, 5, 3, 4]")
    static Expression bindShuffle(Binding call) {
        Object seed =
                call.count() == 1 ? Long.valueOf(ThreadLocalRandom.current().nextLong()) : call.constant(1);
        return call.with(new Literal(SimpleType.LONG, seed == null ? Long.valueOf(0) : seed), Operands.array(call, 0))
                .declared();
    }

    @Scalar(names = "shuffle", types = "const bigint, array -> $2", isVolatile = true)
    static Kernel shuffle(Site site) {
        MersenneTwister random = new MersenneTwister(site);
        return (arguments, count, scratch) -> {
            ListVector lists = Lists.packed(arguments.getLast(), scratch);
            int[] order = scratch.ints(lists.elements().size());
            for (int row = 0; row < count; row++) {
                for (int start = lists.starts()[row], i = 0; i < lists.lengths()[row]; i++) {
                    int other = start + random.below(i + 1);
                    order[start + i] = order[other];
                    order[other] = start + i;
                }
            }
            return Lists.over(
                    lists, lists.elements().take(order, lists.elements().size(), scratch));
        };
    }
}
