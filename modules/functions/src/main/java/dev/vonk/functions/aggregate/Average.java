package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.function.RangeAccumulator;
import java.util.List;

/// A total and a count, divided at the end.
final class Average extends ValueAccumulator implements RangeAccumulator {
    static final List<AggregateFunction> FUNCTIONS = List.of(
            new AggregateFunction(
                    List.of("avg", "mean"),
                    "The mean of the values that are not null.",
                    "SELECT avg(x) FROM VALUES (2), (NULL), (7) AS t(x)",
                    "4.5",
                    Average::bind,
                    Average::new),
            new AggregateFunction(
                    List.of("try_avg"),
                    "As `avg`, but null where the total overflows.",
                    "SELECT try_avg(x) FROM VALUES (2), (NULL), (7) AS t(x)",
                    "4.5",
                    Average::bind,
                    Average::new));

    private static final int EXTRA_DIGITS = 4;

    private final DataType input;
    private final DataType type;
    private final Overflow overflow;
    private final Totals totals;
    private final Counts counts = new Counts();

    private Average(AggregateCall call) {
        input = call.arguments().getFirst().type();
        type = call.type();
        overflow = Overflow.of(call);
        // Spark adds all integers as doubles. That is exact for the narrow ones, which can take the quicker loop.
        totals = input.isFloating() || input == SimpleType.LONG ? new FloatingTotals() : new ExactTotals();
    }

    private static AggregateCall bind(Binding use) {
        Expression value = use.addend();
        DataType type = switch (value.type()) {
            case DecimalType(int precision, int scale) ->
                new DecimalType(
                        Math.min(precision + EXTRA_DIGITS, DecimalType.MAX_PRECISION),
                        Math.min(scale + EXTRA_DIGITS, DecimalType.MAX_PRECISION));
            case IntervalType interval ->
                interval.countsMonths() ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND;
            default -> SimpleType.DOUBLE;
        };
        return use.call(value, type);
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(totals.stateType(), SimpleType.LONG);
    }

    @Override
    public void grow(int count) {
        totals.grow(count);
        counts.grow(count);
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        totals.add(groups, addends(values, scratch), counts, scratch);
    }

    @Override
    void addAllValues(FlatVector values, Scratch scratch) {
        totals.addAll(addends(values, scratch), scratch);
        counts.add(0, values.size());
    }

    @Override
    public boolean addRanges(int[] starts, int[] ends, int groups, LongVector values, Scratch scratch) {
        if (!totals.addRanges(starts, ends, groups, (LongVector) addends(values, scratch), scratch)) {
            return false;
        }
        counts.addRanges(starts, ends, groups, values, scratch);
        return true;
    }

    private FlatVector addends(FlatVector values, Scratch scratch) {
        if (input != SimpleType.LONG) {
            return values;
        }
        long[] integers = ((LongVector) values).values();
        long[] bits = scratch.longs(values.size());
        for (int i = 0, rows = values.size(); i < rows; i++) {
            bits[i] = Double.doubleToRawLongBits((double) integers[i]);
        }
        return new LongVector(bits, values.nulls(), values.size());
    }

    @Override
    public void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        Present present = Present.of(groups, rows, state.get(0), scratch);
        totals.add(present.groups(), present.values(), null, scratch);
        counts.addCounts(groups, rows, Groups.longs(state.get(1), scratch));
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(totals.vector(from, count, scratch), counts.vector(from, count, scratch));
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        FlatVector sums = totals.vector(from, count, scratch);
        if (type != SimpleType.DOUBLE) {
            FlatVector checked = overflow.check(sums, Sum.typeFor(input), scratch);
            return new ExactMeans(input, type, overflow == Overflow.FAILS)
                    .of(checked, counts.vector(from, count, scratch).values(), scratch);
        }
        long[] means = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            double sum = sums instanceof LongVector narrow
                    ? asDouble(narrow.values()[i])
                    : ((Int128Vector) sums).get(i).doubleValue();
            means[i] = Double.doubleToRawLongBits(sum / (double) counts.get(from + i));
        }
        return new LongVector(means, sums.nulls(), count);
    }

    private double asDouble(long total) {
        return totals instanceof FloatingTotals ? Double.longBitsToDouble(total) : (double) total;
    }

    @Override
    public void clear() {
        totals.clear();
        counts.clear();
    }

    @Override
    public long bytes() {
        return totals.bytes() + counts.bytes();
    }
}
