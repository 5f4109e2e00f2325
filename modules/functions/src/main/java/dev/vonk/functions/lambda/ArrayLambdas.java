package dev.vonk.functions.lambda;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.eval.Closure;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.nested.Lists;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import java.util.Arrays;
import java.util.List;

/// Functions that apply a lambda to each element of an array.
final class ArrayLambdas {
    private ArrayLambdas() {}

    @Scalar(
            names = "transform",
            types = "array, any",
            about = "The lambda's result for each element. A second parameter gets the element's index.",
            example = "transform(array(5, 6), (x, i) -> x * i) => [0, 6]")
    static Expression bindTransform(Binding call) {
        return call.declared(arrayOfResults(call));
    }

    @Scalar(names = "transform", types = "array, any -> array")
    static Kernel transform(Site site) {
        Closure lambda = new Closure(site, 1);
        return (arguments, _, scratch) -> {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            return Lists.over(lists, applyToEach(lambda, lists, arguments.getLast(), scratch));
        };
    }

    @Scalar(
            names = "filter",
            types = "array, any",
            about = "The elements for which the lambda is true. A second parameter gets the element's index.",
            example = "filter(array(1, 2, 3), x -> x <> 2) => [1, 3]")
    static Expression bindFilter(Binding call) {
        return HigherOrder.withPredicate(call).declared();
    }

    @Scalar(names = "filter", types = "array, boolean -> $1")
    static Kernel filter(Site site) {
        Closure lambda = new Closure(site, 1);
        return (arguments, _, scratch) -> {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            Vector truths = applyToEach(lambda, lists, arguments.getLast(), scratch);
            return Lists.keep(lists, Vectors.whereTrue(truths, Selection.all(truths.size()), scratch), scratch);
        };
    }

    @Scalar(
            names = {"exists", "forall"},
            types = "array, any",
            about = "Whether the lambda is true for some element, or for all. NULL counts as it does in OR and AND.",
            example = "exists(array(1, 2), x -> x > 1) => true")
    static Expression bindQuantifier(Binding call) {
        Call test = HigherOrder.withPredicate(call).declared();
        return Binding.withNullable(
                test, test.nullable() || HigherOrder.body(call).nullable());
    }

    @Scalar(
            names = {"exists", "forall"},
            types = "array, boolean -> boolean")
    static Kernel quantifier(Site site) {
        return new Quantifier(new Closure(site, 1), site.call().function().equals("exists") ? 1 : 0);
    }

    /// @param decisive the truth value at which the search of an array ends
    private record Quantifier(Closure lambda, long decisive) implements Kernel {
        @Override
        public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
            ListVector lists = Lists.packed(arguments.getFirst(), scratch);
            long[] answers = scratch.longs(count);
            Arrays.fill(answers, 0, count, 1 - decisive);
            long[] unknown = scratch.bitmap(count);
            try {
                Vector truths = applyToEach(lambda, lists, arguments.getLast(), scratch);
                note(truths, Lists.owners(lists, scratch), answers, unknown, scratch);
            } catch (VonkException _) {
                // The element that failed may lie past the end of its array's search.
                searchInStep(lists, arguments.getLast(), answers, unknown, scratch);
            }
            long any = 0;
            for (int row = 0; row < count; row++) {
                unknown[row >>> 6] &= ~((answers[row] == decisive ? 1L : 0L) << row);
                any |= unknown[row >>> 6] >>> row & 1;
            }
            return new LongVector(answers, any == 0 ? null : unknown, count);
        }

        private void searchInStep(ListVector lists, Vector captured, long[] answers, long[] unknown, Scratch scratch) {
            int[] rows = scratch.ints(lists.size());
            int[] sources = scratch.ints(lists.size());
            for (int index = 0, open = 1; open > 0; index++) {
                open = 0;
                for (int row = 0; row < lists.size(); row++) {
                    rows[open] = row;
                    sources[open] = lists.starts()[row] + index;
                    open += index < lists.lengths()[row] && answers[row] != decisive ? 1 : 0;
                }
                long mark = scratch.mark();
                List<Vector> element = List.of(lists.elements().take(sources, open, scratch));
                note(lambda.apply(element, captured, rows, open, scratch), rows, answers, unknown, scratch);
                scratch.release(mark);
            }
        }

        private void note(Vector results, int[] rows, long[] answers, long[] unknown, Scratch scratch) {
            LongVector truths = (LongVector) results.flatten(scratch);
            for (int i = 0; i < truths.size(); i++) {
                if (truths.isNull(i)) {
                    Bitmaps.set(unknown, rows[i]);
                } else if (truths.values()[i] == decisive) {
                    answers[rows[i]] = decisive;
                }
            }
        }
    }

    @Scalar(
            names = "zip_with",
            types = "array, array, any",
            about = "The lambda's result for the two elements at each position, with NULL where an array has ended.",
            example = "zip_with(array(1, 2), array(10), (a, b) -> a + b) => [11, NULL]")
    static Expression bindZip(Binding call) {
        return call.declared(arrayOfResults(call));
    }

    @Scalar(names = "zip_with", types = "array, array, any -> array")
    static Kernel zip(Site site) {
        Closure lambda = new Closure(site, 2);
        List<DataType> elements = List.of(Values.elementType(site.type(0)), Values.elementType(site.type(1)));
        return (arguments, count, scratch) -> {
            ListVector pairs = Lists.zip(elements, arguments.subList(0, 2), count, scratch);
            return Lists.over(
                    pairs,
                    lambda.applyToEach(
                            pairs, ((StructVector) pairs.elements()).fields(), arguments.getLast(), scratch));
        };
    }

    private static ArrayType arrayOfResults(Binding call) {
        Expression body = HigherOrder.body(call);
        return new ArrayType(body.type(), body.nullable());
    }

    private static Vector applyToEach(Closure lambda, ListVector packed, Vector captured, Scratch scratch) {
        if (lambda.parameterCount() == 1) {
            return lambda.applyToEach(packed, List.of(packed.elements()), captured, scratch);
        }
        long[] indexes = scratch.longs(packed.elements().size());
        for (int row = 0; row < packed.size(); row++) {
            for (int i = 0; i < packed.lengths()[row]; i++) {
                indexes[packed.starts()[row] + i] = i;
            }
        }
        return lambda.applyToEach(
                packed,
                List.of(
                        packed.elements(),
                        new LongVector(indexes, null, packed.elements().size())),
                captured,
                scratch);
    }
}
