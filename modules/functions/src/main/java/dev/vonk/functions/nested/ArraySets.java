package dev.vonk.functions.nested;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import java.util.List;

/// Arrays as sets. NULL is a member like any other, all NaNs are one, and -0.0 is not 0.0.
final class ArraySets {
    private ArraySets() {}

    @Scalar(
            names = "array_distinct",
            types = "array|void",
            about = "The first of each group of equal elements.",
            example = "array_distinct(array(2, 1, 2)) => [2, 1]")
    static Expression bindDistinct(Binding call) {
        Expression array = Operands.array(call, 0);
        Operands.requireOrdered(call, Operands.element(array));
        return call.with(array).declared();
    }

    @Scalar(names = "array_distinct", types = "array -> $1")
    static Kernel distinct(Site site) {
        DataType element = Values.elementType(site.type());
        return (arguments, _, scratch) -> {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            int[] firsts = Elements.firstEquals(element, lists, true, scratch);
            return Lists.keep(lists, Elements.distinct(firsts, lists.elements().size(), scratch), scratch);
        };
    }

    @Scalar(
            names = "array_union",
            types = "any, any",
            about = "The elements of either array, each once.",
            example = "array_union(array(1, 2), array(2, 3)) => [1, 2, 3]")
    static Expression bindUnion(Binding call) {
        return call.call("array_distinct", Functions.bind("concat", pair(call).arguments(), call.mode()));
    }

    @Scalar(
            names = "array_intersect",
            types = "any, any",
            about = "The elements of both arrays, each once.",
            example = "array_intersect(array(1, 2), array(2, 3)) => [2]")
    static Expression bindIntersect(Binding call) {
        Binding pair = pair(call);
        return pair.declared(new ArrayType(
                Operands.element(pair.argument(0)), pair.arguments().stream().allMatch(Operands::containsNull)));
    }

    @Scalar(
            names = "array_except",
            types = "any, any",
            about = "The elements of the first array that the second lacks, each once.",
            example = "array_except(array(1, 2), array(2, 3)) => [1]")
    static Expression bindExcept(Binding call) {
        Binding pair = pair(call);
        return pair.declared(pair.type(0));
    }

    @Scalar(
            names = {"array_intersect", "array_except"},
            types = "array, array -> array")
    static Kernel intersectOrExcept(Site site) {
        boolean keepsShared = site.call().function().equals("array_intersect");
        return (arguments, count, scratch) ->
                fromFirst(keepsShared, Values.elementType(site.type()), arguments, count, scratch);
    }

    @Scalar(
            names = "arrays_overlap",
            types = "any, any",
            about = "Whether the arrays share an element. NULL if they do not, neither is empty, and one has a NULL.",
            example = "arrays_overlap(array(1, 2), array(2, 3)) => true")
    static Expression bindOverlap(Binding call) {
        Call overlap = pair(call).declared();
        return Binding.withNullable(
                overlap, overlap.nullable() || overlap.arguments().stream().anyMatch(Operands::containsNull));
    }

    @Scalar(names = "arrays_overlap", types = "array, array -> boolean")
    static Kernel overlap(Site site) {
        return (arguments, count, scratch) -> {
            ListVector left = Lists.of(arguments.getFirst(), scratch);
            ListVector right = Lists.of(arguments.getLast(), scratch);
            ListVector shared = fromFirst(true, Values.elementType(site.type(0)), arguments, count, scratch);
            long[] overlaps = scratch.longs(count);
            long[] unknown = scratch.bitmap(count);
            for (int row = 0; row < count; row++) {
                overlaps[row] = shared.lengths()[row] > (Lookups.hasNull(shared, row) ? 1 : 0) ? 1 : 0;
                if (overlaps[row] == 0
                        && left.lengths()[row] > 0
                        && right.lengths()[row] > 0
                        && (Lookups.hasNull(left, row) || Lookups.hasNull(right, row))) {
                    Bitmaps.set(unknown, row);
                }
            }
            return new LongVector(overlaps, site.call().nullable() ? unknown : null, count);
        };
    }

    /// The distinct elements of the first array that the second has too, or else those that it lacks.
    private static ListVector fromFirst(
            boolean keepsShared, DataType element, List<Vector> arrays, int count, Scratch scratch) {
        int[] leftLengths = Lists.of(arrays.getFirst(), scratch).lengths();
        ListVector both = Lists.concat(element, arrays, count, scratch);
        int[] firsts = Elements.firstEquals(element, both, true, scratch);
        long[] shared = scratch.bitmap(both.elements().size());
        int[] kept = scratch.ints(both.elements().size());
        int size = 0;
        for (int row = 0; row < count; row++) {
            int middle = both.starts()[row] + leftLengths[row];
            for (int i = middle, end = Lists.end(both, row); i < end; i++) {
                Bitmaps.set(shared, firsts[i]);
            }
            for (int i = both.starts()[row]; i < middle; i++) {
                kept[size] = i;
                size += firsts[i] == i && Bitmaps.get(shared, i) == keepsShared ? 1 : 0;
            }
        }
        return Lists.keep(both, new Selection(kept, size), scratch);
    }

    private static Binding pair(Binding call) {
        if (!(call.type(0) instanceof ArrayType left && call.type(1) instanceof ArrayType right)) {
            throw call.mismatch("BINARY_ARRAY_DIFF_TYPES", "both must be arrays");
        }
        DataType element = Operands.tightest(call, left.element(), right.element(), "BINARY_ARRAY_DIFF_TYPES");
        Operands.requireOrdered(call, element);
        return call.with(
                Operands.withElements(call, call.argument(0), element),
                Operands.withElements(call, call.argument(1), element));
    }
}
