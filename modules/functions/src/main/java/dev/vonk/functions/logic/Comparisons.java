package dev.vonk.functions.logic;

import static dev.vonk.plan.expression.Call.EQUAL;
import static dev.vonk.plan.expression.Call.EQUAL_NULL_SAFE;
import static dev.vonk.plan.expression.Call.GREATER;
import static dev.vonk.plan.expression.Call.GREATER_OR_EQUAL;
import static dev.vonk.plan.expression.Call.LESS;
import static dev.vonk.plan.expression.Call.LESS_OR_EQUAL;

import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.collation.Collations;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Ordering;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;

/// The comparison operators. Those on numbers work out their 0 or 1 by arithmetic: the JIT compiler would make `<` a
/// branch if the first query's rows were predictable, and every later query would pay for it.
final class Comparisons {
    private static final String LONGS = "discrete|decimal, discrete|decimal -> boolean";

    private Comparisons() {}

    @Scalar(
            names = {EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL},
            types = "any, any",
            about = "Compares two values. NaN equals itself and is greater than any other number.",
            example = "1 < 2.5 => true")
    static Expression bind(Binding call) {
        Binding operands = Comparands.ofComparison(call);
        return operands.with(Collations.keyOf(operands.argument(0)), Collations.keyOf(operands.argument(1)))
                .declared();
    }

    @Scalar(
            names = EQUAL_NULL_SAFE,
            types = "any, any",
            about = "Like `=`, but NULL equals NULL and nothing else.",
            example = "NULL <=> NULL => true")
    static Expression bindNullSafe(Binding call) {
        return bind(call);
    }

    @Scalar(names = "==", types = "any, any", about = "The same as `=`.", example = "1 == 1 => true")
    static Expression doubleEquals(Binding call) {
        return call.call(EQUAL, call.argument(0), call.argument(1));
    }

    @Scalar(
            names = {"!=", "<>"},
            types = "any, any",
            about = "The opposite of `=`.",
            example = "1 != 1 => false")
    static Expression notEqual(Binding call) {
        return call.call(Call.NOT, doubleEquals(call));
    }

    @Scalar(names = EQUAL, types = LONGS, wide = "compareWide")
    static long equal(long left, long right) {
        long difference = left ^ right;
        return ~(difference | -difference) >>> 63;
    }

    @Scalar(names = LESS, types = LONGS, wide = "compareWide")
    static long less(long left, long right) {
        long difference = left - right;
        return (difference ^ (left ^ right) & (difference ^ left)) >>> 63;
    }

    @Scalar(names = LESS_OR_EQUAL, types = LONGS, wide = "compareWide")
    static long lessOrEqual(long left, long right) {
        return greater(left, right) ^ 1;
    }

    @Scalar(names = GREATER, types = LONGS, wide = "compareWide")
    static long greater(long first, long second) {
        return less(second, first);
    }

    @Scalar(names = GREATER_OR_EQUAL, types = LONGS, wide = "compareWide")
    static long greaterOrEqual(long left, long right) {
        return less(left, right) ^ 1;
    }

    /// @param outcomes a bit for each of less, equal and greater, from the lowest, set if the operator then holds
    record Operator(int outcomes) {
        static Operator of(Site site) {
            String name = site.call().function();
            return new Operator(
                    (name.contains("<") ? 1 : 0) | (name.contains("=") ? 2 : 0) | (name.contains(">") ? 4 : 0));
        }

        int holds(int order) {
            return outcomes >>> Integer.signum(order) + 1 & 1;
        }
    }

    static int compareWide(Operator operator, Int128 left, Int128 right) {
        return operator.holds(left.compare(right));
    }

    @Scalar(
            names = {EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL},
            types = "floating, floating -> boolean")
    static int compareDoubles(Operator operator, double left, double right) {
        long a = Ordering.rank(left);
        long b = Ordering.rank(right);
        return operator.holds((int) (greater(a, b) - less(a, b)));
    }

    @Scalar(names = EQUAL, types = "string|binary, string|binary -> boolean")
    static boolean equalText(Text left, Text right) {
        return left.sameAs(right);
    }

    @Scalar(
            names = {LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL},
            types = "string|binary, string|binary -> boolean")
    static int compareText(Operator operator, Text left, Text right) {
        return operator.holds(left.compare(right));
    }

    @Scalar(
            names = {EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL},
            types = "array|struct, array|struct -> boolean")
    static Kernel compareNested(Site site) {
        return byOrdering(site.type(0), Operator.of(site));
    }

    @Scalar(names = EQUAL_NULL_SAFE, types = "any, any -> boolean", nulls = Nulls.NEVER)
    static Kernel equalNullSafe(Site site) {
        return byOrdering(site.type(0), new Operator(2));
    }

    private static Kernel byOrdering(DataType type, Operator operator) {
        Ordering ordering = Ordering.of(type);
        return (arguments, count, scratch) -> {
            long[] results = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                results[i] = operator.holds(ordering.compare(arguments.getFirst(), i, arguments.getLast(), i));
            }
            return new LongVector(results, null, count);
        };
    }
}
