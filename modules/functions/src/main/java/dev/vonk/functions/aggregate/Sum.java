package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.function.RangeAccumulator;
import java.util.List;

/// Exact sums are checked against their type's range once, at the end, so whether one overflows does not depend on
/// how the rows were split among threads.
final class Sum extends ValueAccumulator implements RangeAccumulator {
    static final List<AggregateFunction> FUNCTIONS = List.of(
            new AggregateFunction(
                    List.of("sum"),
                    "The total of the values that are not null.",
                    "SELECT sum(x) FROM VALUES (1.25), (NULL), (4.50) AS t(x)",
                    "5.75",
                    Sum::bind,
                    Sum::new),
            new AggregateFunction(
                    List.of("try_sum"),
                    "As `sum`, but null where the total overflows.",
                    "SELECT try_sum(x) IS NULL FROM VALUES (9223372036854775807), (1) AS t(x)",
                    "true",
                    Sum::bind,
                    Sum::new));

    private static final int EXTRA_DIGITS = 10;

    private final DataType type;
    private final Overflow overflow;
    private final Totals totals;

    private Sum(AggregateCall call) {
        type = call.type();
        overflow = Overflow.of(call);
        totals = type.isFloating() ? new FloatingTotals() : new ExactTotals();
    }

    private static AggregateCall bind(Binding use) {
        Expression value = use.addend();
        return use.call(value, typeFor(value.type()));
    }

    static DataType typeFor(DataType input) {
        return switch (input) {
            case DecimalType(int precision, int scale) ->
                new DecimalType(Math.min(precision + EXTRA_DIGITS, DecimalType.MAX_PRECISION), scale);
            case IntervalType interval -> interval;
            default -> input.isIntegral() ? SimpleType.LONG : SimpleType.DOUBLE;
        };
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(totals.stateType());
    }

    @Override
    public void grow(int count) {
        totals.grow(count);
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        totals.add(groups, values, null, scratch);
    }

    @Override
    void addAllValues(FlatVector values, Scratch scratch) {
        totals.addAll(values, scratch);
    }

    @Override
    public boolean addRanges(int[] starts, int[] ends, int groups, LongVector values, Scratch scratch) {
        return totals.addRanges(starts, ends, groups, values, scratch);
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(totals.vector(from, count, scratch));
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        return overflow.check(totals.vector(from, count, scratch), type, scratch);
    }

    @Override
    public void clear() {
        totals.clear();
    }

    @Override
    public long bytes() {
        return totals.bytes();
    }
}
