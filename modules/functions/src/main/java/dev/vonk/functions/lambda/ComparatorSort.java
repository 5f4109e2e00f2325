package dev.vonk.functions.lambda;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.eval.Closure;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.nested.Lists;
import dev.vonk.functions.nested.Operands;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;

/// `array_sort`. With a comparator it is a merge sort in which all merges of one width, in all rows, take each step
/// together. Whatever the comparator answers, each element comes out once.
final class ComparatorSort implements Kernel {
    private final Closure comparator;

    private ComparatorSort(Site site) {
        comparator = new Closure(site, 1);
    }

    @Scalar(
            names = "array_sort",
            types = {"array", "array, any"},
            about =
                    "The elements in ascending order with NULLs last, or by a lambda that is negative when its first parameter comes first.",
            example = "array_sort(array(1, 3, 2), (a, b) -> b - a) => [3, 2, 1]")
    static Expression bindSort(Binding call) {
        if (call.count() == 1) {
            Operands.requireOrdered(call, Operands.element(call.argument(0)));
            return call.call("sort_elements", call.argument(0), Literal.TRUE, Literal.FALSE);
        } else if (call.type(1) != SimpleType.INT) {
            throw call.mismatch("UNEXPECTED_RETURN_TYPE", "the comparator must give INT");
        }
        return call.declared(call.type(0), HigherOrder.body(call).nullable() ? Fails.IN_ANY_MODE : Fails.NEVER);
    }

    @Scalar(names = "array_sort", types = "array, int -> array", fails = Fails.IN_ANY_MODE)
    static Kernel sort(Site site) {
        return new ComparatorSort(site);
    }

    @Override
    public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
        ListVector lists = Lists.packed(arguments.getFirst(), scratch);
        int size = lists.elements().size();
        int[] order = scratch.ints(size);
        int[] before = scratch.ints(size);
        System.arraycopy(Selection.all(size).rows(), 0, order, 0, size);
        Merges merges = new Merges(size / 2, scratch);
        for (long width = 1; merges.start(lists, width); width *= 2) {
            System.arraycopy(order, 0, before, 0, size);
            while (merges.open > 0) {
                long mark = scratch.mark();
                List<Vector> heads = List.of(
                        heads(lists, before, merges.right, merges.open, scratch),
                        heads(lists, before, merges.left, merges.open, scratch));
                Vector signs = comparator.apply(heads, arguments.getLast(), merges.rows, merges.open, scratch);
                merges.step((LongVector) signs.flatten(scratch), before, order);
                scratch.release(mark);
            }
        }
        return Lists.over(lists, lists.elements().take(order, size, scratch));
    }

    private static Vector heads(ListVector lists, int[] order, int[] cursors, int count, Scratch scratch) {
        return lists.elements().take(Gather.ints(order, cursors, count, scratch), count, scratch);
    }

    /// The merges under way. What is left of the two runs of each is `left..middle` and `right..end`.
    private static final class Merges {
        final int[] rows;
        final int[] left;
        final int[] middle;
        final int[] right;
        final int[] end;
        int open;

        Merges(int most, Scratch scratch) {
            rows = scratch.ints(most);
            left = scratch.ints(most);
            middle = scratch.ints(most);
            right = scratch.ints(most);
            end = scratch.ints(most);
        }

        /// Pairs up the sorted runs of this width, and tells whether there are any pairs.
        boolean start(ListVector lists, long width) {
            for (int row = 0; row < lists.size(); row++) {
                int last = Lists.end(lists, row);
                for (long from = lists.starts()[row]; from + width < last; from += 2 * width) {
                    add(row, (int) from, (int) (from + width), (int) (from + width), (int)
                            Math.min(last, from + 2 * width));
                }
            }
            return open > 0;
        }

        /// Moves one element of each merge, by how the head of its right run compares with that of its left
        /// one.
        void step(LongVector signs, int[] source, int[] target) {
            int stepping = open;
            open = 0;
            for (int i = 0; i < stepping; i++) {
                if (signs.isNull(i)) {
                    throw VonkException.execution(
                            "COMPARATOR_RETURNS_NULL",
                            "The comparator of `array_sort` gave NULL. It must give a number for any two elements.",
                            null);
                }
                int at = left[i] + right[i] - middle[i];
                target[at] = source[signs.values()[i] < 0 ? right[i]++ : left[i]++];
                if (left[i] < middle[i] && right[i] < end[i]) {
                    add(rows[i], left[i], middle[i], right[i], end[i]);
                } else {
                    // The rest of a right run is in its place already.
                    System.arraycopy(source, left[i], target, at + 1, middle[i] - left[i]);
                }
            }
        }

        private void add(int row, int leftFrom, int leftTo, int rightFrom, int rightTo) {
            rows[open] = row;
            left[open] = leftFrom;
            middle[open] = leftTo;
            right[open] = rightFrom;
            end[open++] = rightTo;
        }
    }
}
