package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.function.Accumulator;
import java.util.List;

/// The value in a group's first or last row. A bound call has a second argument only if it passes over nulls.
final class FirstOrLast implements Accumulator {
    static final List<AggregateFunction> FUNCTIONS = List.of(
            new AggregateFunction(
                    List.of("first", "first_value"),
                    "The first value; with a second argument of true, the first that is not null.",
                    "SELECT first(x, true) FROM VALUES (NULL), (6), (2) AS t(x)",
                    "6",
                    FirstOrLast::bind,
                    call -> new FirstOrLast(call, false)),
            new AggregateFunction(
                    List.of("last", "last_value"),
                    "The last value; with a second argument of true, the last that is not null.",
                    "SELECT last(x, true) FROM VALUES (6), (2), (NULL) AS t(x)",
                    "2",
                    FirstOrLast::bind,
                    call -> new FirstOrLast(call, true)),
            new AggregateFunction(
                    List.of("any_value"),
                    "One of the values; with a second argument of true, one that is not null.",
                    "SELECT any_value(x, true) FROM VALUES (NULL), (6), (NULL) AS t(x)",
                    "6",
                    FirstOrLast::bind,
                    call -> new FirstOrLast(call, false)));

    private final DataType type;
    private final boolean wantsLast;
    private final boolean ignoresNulls;
    private final ChosenValues chosen;

    private FirstOrLast(AggregateCall call, boolean wantsLast) {
        this.wantsLast = wantsLast;
        type = call.type();
        ignoresNulls = call.arguments().size() == 2;
        chosen = new ChosenValues(type);
    }

    private static AggregateCall bind(Binding use) {
        use.expectArguments(1, 2);
        Expression value = use.arguments().getFirst();
        boolean ignoresNulls = use.arguments().size() == 2 && use.flag(1);
        return use.call(ignoresNulls ? use.arguments() : List.of(value), value.type(), true, true);
    }

    /// The value, and whether there is one: it may be a null.
    @Override
    public List<DataType> stateTypes() {
        return List.of(type, SimpleType.BOOLEAN);
    }

    @Override
    public void grow(int count) {
        chosen.grow(count);
    }

    @Override
    public void add(int[] groups, int rows, List<Vector> arguments, Scratch scratch) {
        Vector values = arguments.getFirst();
        for (int row = 0; row < rows; row++) {
            if (isOpen(groups[row]) && !(ignoresNulls && values.isNull(row))) {
                chosen.choose(groups[row], row);
            }
        }
        chosen.commit(values, scratch);
    }

    @Override
    public void addAll(int rows, List<Vector> arguments, Scratch scratch) {
        if (isOpen(0)) {
            add(Vectors.zeros(rows, scratch), rows, arguments, scratch);
        }
    }

    @Override
    public void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        long[] hasValue = Groups.longs(state.get(1), scratch);
        for (int row = 0; row < rows; row++) {
            if (hasValue[row] != 0 && isOpen(groups[row])) {
                chosen.choose(groups[row], row);
            }
        }
        chosen.commit(state.get(0), scratch);
    }

    private boolean isOpen(int group) {
        return wantsLast || chosen.position(group) == ChosenValues.NONE;
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        long[] hasValue = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            hasValue[i] = chosen.position(from + i) == ChosenValues.NONE ? 0 : 1;
        }
        return List.of(result(from, count, scratch), new LongVector(hasValue, null, count));
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        return chosen.vector(from, count, scratch);
    }

    @Override
    public void clear() {
        chosen.clear();
    }

    @Override
    public long bytes() {
        return chosen.bytes();
    }
}
