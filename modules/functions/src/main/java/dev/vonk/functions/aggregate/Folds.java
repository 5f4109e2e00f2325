package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import java.util.List;
import java.util.Locale;

/// Functions that fold a group's values into one value of the same type, in any order.
final class Folds extends ValueAccumulator {
    static final List<AggregateFunction> FUNCTIONS = List.of(
            declare(Operation.BIT_AND, "The bits that are set in all values.", "4"),
            declare(Operation.BIT_OR, "The bits that are set in any value.", "7"),
            declare(Operation.BIT_XOR, "The bits that are set in an odd number of values.", "3"),
            declare(Operation.PRODUCT, "The product of the values that are not null.", "30.0"));

    private enum Operation {
        BIT_AND,
        BIT_OR,
        BIT_XOR,
        PRODUCT
    }

    private final Operation operation;
    private final DataType type;
    private long[] cells = new long[0];
    private final Marks seen = new Marks();

    private Folds(Operation operation, DataType type) {
        this.operation = operation;
        this.type = type;
    }

    private static AggregateFunction declare(Operation operation, String description, String exampleResult) {
        String name = operation.name().toLowerCase(Locale.ROOT);
        return new AggregateFunction(
                List.of(name),
                description,
                "SELECT " + name + "(x) FROM VALUES (5), (NULL), (6) AS t(x)",
                exampleResult,
                use -> operation == Operation.PRODUCT ? DoubleCells.bind(use, 1) : bindBits(use),
                call -> new Folds(operation, call.type()));
    }

    private static AggregateCall bindBits(Binding use) {
        Expression value = use.only().type() == SimpleType.NULL ? use.as(0, SimpleType.INT) : use.only();
        if (!value.type().isIntegral()) {
            throw use.wrongType(0, "an integer");
        }
        return use.call(value, value.type());
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(type);
    }

    @Override
    public void grow(int count) {
        cells = Groups.withRoom(cells, count);
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        long[] entries = ((LongVector) values).values();
        for (int i = 0, rows = values.size(); i < rows; i++) {
            int group = groups[i];
            if (seen.has(group)) {
                cells[group] = fold(cells[group], entries[i]);
            } else {
                seen.mark(group);
                cells[group] = entries[i];
            }
        }
    }

    private long fold(long left, long right) {
        return switch (operation) {
            case BIT_AND -> left & right;
            case BIT_OR -> left | right;
            case BIT_XOR -> left ^ right;
            case PRODUCT -> Double.doubleToRawLongBits(Double.longBitsToDouble(left) * Double.longBitsToDouble(right));
        };
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(result(from, count, scratch));
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        long[] nulls = null;
        for (int i = 0; i < count; i++) {
            if (!seen.has(from + i)) {
                nulls = Groups.withNull(nulls, i, count, scratch);
            }
        }
        return new LongVector(Groups.slice(cells, from, count, scratch), nulls, count);
    }

    @Override
    public void clear() {
        seen.clear();
    }

    @Override
    public long bytes() {
        return 8L * cells.length + seen.bytes();
    }
}
