package dev.vonk.functions.logic;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Merge;
import dev.vonk.functions.kernel.Ordering;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import java.util.Arrays;
import java.util.List;

/// `greatest` and `least`, which pass over nulls.
final class GreatestAndLeast {
    private GreatestAndLeast() {}

    @Scalar(
            names = "greatest",
            types = "any...",
            about = "The greatest of the values that are not NULL.",
            example = "greatest(1, NULL, 3) => 3")
    static Expression greatest(Binding call) {
        if (call.count() < 2) {
            throw call.wrongCount("2 or more");
        }
        DataType common = SimpleType.NULL;
        for (Expression value : call.arguments()) {
            common = Coercion.wider(common, value.type(), call.mode(), false);
            if (common == null) {
                throw call.mismatch("DATA_DIFF_TYPES", "the values have no type in common");
            }
        }
        if (!Types.isOrdered(common)) {
            throw Comparands.unordered(call);
        }
        Call bound = call.with(call.unify(call.arguments())).declared();
        return Binding.withNullable(bound, bound.arguments().stream().allMatch(Expression::nullable));
    }

    @Scalar(
            names = "least",
            types = "any...",
            about = "The least of the values that are not NULL.",
            example = "least(1, NULL, 3) => 1")
    static Expression least(Binding call) {
        return greatest(call);
    }

    @Scalar(
            names = {"greatest", "least"},
            types = "any... -> $1",
            nulls = Nulls.HANDLED)
    static Kernel extreme(Site site) {
        Ordering ordering = Ordering.of(site.type());
        int sign = site.call().function().equals("greatest") ? 1 : -1;
        boolean isInteger = site.type().layout() == Layout.LONG && !site.type().isFloating();
        return (arguments, count, scratch) -> {
            if (isInteger) {
                return extremeInteger(arguments, count, sign > 0, scratch);
            }
            int[] winners = Vectors.zeros(count, scratch);
            for (int a = 1; a < arguments.size(); a++) {
                Vector rival = arguments.get(a);
                for (int i = 0; i < count; i++) {
                    Vector best = arguments.get(winners[i]);
                    if (!rival.isNull(i)
                            && (best.isNull(i) || sign * Integer.signum(ordering.compare(rival, i, best, i)) > 0)) {
                        winners[i] = a;
                    }
                }
            }
            Merge merge = new Merge(site.type(), count);
            for (int a = 0; a < arguments.size(); a++) {
                int[] rows = scratch.ints(count);
                int won = 0;
                for (int i = 0; i < count; i++) {
                    rows[won] = i;
                    won += winners[i] == a ? 1 : 0;
                }
                merge.add(arguments.get(a).take(rows, won, scratch), rows);
            }
            return merge.build(scratch);
        };
    }

    /// Complementing reverses the order, so one loop serves both.
    private static LongVector extremeInteger(List<Vector> arguments, int count, boolean greatest, Scratch scratch) {
        long flip = greatest ? 0 : -1;
        long[] best = scratch.longs(count);
        Arrays.fill(best, 0, count, Long.MIN_VALUE ^ flip);
        long[] allNull = Bitmaps.full(count, scratch);
        for (Vector argument : arguments) {
            LongVector rival = (LongVector) argument.flatten(scratch);
            long[] values = rival.values();
            long[] nulls = rival.nulls();
            for (int i = 0; i < count; i++) {
                long offered = nulls != null && Bitmaps.get(nulls, i) ? Long.MIN_VALUE : values[i] ^ flip;
                best[i] = Math.max(best[i] ^ flip, offered) ^ flip;
            }
            allNull = nulls == null ? null : allNull;
            for (int word = 0; allNull != null && nulls != null && word < Bitmaps.words(count); word++) {
                allNull[word] &= nulls[word];
            }
        }
        for (int i = 0; allNull != null && (i = Bitmaps.next(allNull, i, count)) < count; i++) {
            best[i] = 0;
        }
        return new LongVector(best, allNull, count);
    }
}
