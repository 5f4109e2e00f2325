package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.function.Accumulator;
import java.util.List;

/// The value in the row with the least or the greatest key. Of rows with equal keys the later one wins.
final class ExtremeBy implements Accumulator {
    static final List<AggregateFunction> FUNCTIONS =
            List.of(declare("max_by", "greatest", "fig", 1), declare("min_by", "least", "pear", -1));

    private final List<DataType> types;
    private final ChosenValues values;
    private final Contest keys;

    private ExtremeBy(AggregateCall call, int direction) {
        types = call.arguments().stream().map(Expression::type).toList();
        values = new ChosenValues(types.getFirst());
        keys = new Contest(types.getLast(), direction > 0, true);
    }

    private static AggregateFunction declare(String name, String extreme, String exampleResult, int direction) {
        return new AggregateFunction(
                List.of(name),
                "The first argument in the row where the second is " + extreme + ".",
                "SELECT " + name + "(x, y) FROM VALUES ('pear', 2), ('fig', 9), ('plum', NULL) AS t(x, y)",
                exampleResult,
                ExtremeBy::bind,
                call -> new ExtremeBy(call, direction));
    }

    private static AggregateCall bind(Binding use) {
        use.expectArguments(2, 2);
        return use.call(
                List.of(
                        use.arguments().getFirst(),
                        use.orderable(use.arguments().getLast())),
                use.type(0),
                true,
                false);
    }

    @Override
    public List<DataType> stateTypes() {
        return types;
    }

    @Override
    public void grow(int count) {
        values.grow(count);
        keys.grow(count);
    }

    @Override
    public void add(int[] groups, int rows, List<Vector> arguments, Scratch scratch) {
        FlatVector offered = arguments.getLast().flatten(scratch);
        Selection winners = keys.add(groups, offered, Selection.notNull(offered.nulls(), rows, scratch), scratch);
        for (int i = 0; i < winners.count(); i++) {
            values.choose(groups[winners.rows()[i]], winners.rows()[i]);
        }
        values.commit(arguments.getFirst(), scratch);
    }

    @Override
    public void addAll(int rows, List<Vector> arguments, Scratch scratch) {
        add(Vectors.zeros(rows, scratch), rows, arguments, scratch);
    }

    @Override
    public void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        add(groups, rows, state, scratch);
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(result(from, count, scratch), keys.vector(from, count, scratch));
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        return values.vector(from, count, scratch);
    }

    @Override
    public void clear() {
        values.clear();
        keys.clear();
    }

    @Override
    public long bytes() {
        return values.bytes() + keys.bytes();
    }
}
