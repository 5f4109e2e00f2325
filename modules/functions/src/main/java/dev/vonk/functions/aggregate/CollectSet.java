package dev.vonk.functions.aggregate;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.collation.Collations;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.AggregateCall;
import java.util.Arrays;
import java.util.List;

final class CollectSet extends ValueAccumulator {
    static final List<AggregateFunction> FUNCTIONS = List.of(new AggregateFunction(
            List.of("collect_set"),
            "An array of the distinct values that are not null, in no set order.",
            "SELECT collect_set(x) FROM VALUES (4), (NULL), (1), (4) AS t(x)",
            "[1, 4]",
            CollectSet::bind,
            CollectSet::new));

    private final DataType type;
    private final DistinctValues distinct;

    private CollectSet(AggregateCall call) {
        type = call.type();
        distinct = new DistinctValues(Values.elementType(type));
    }

    private static AggregateCall bind(Binding use) {
        if (!Types.isOrdered(use.only().type()) || Collations.isCollated(use.type(0))) {
            throw use.mismatch("UNSUPPORTED_INPUT_TYPE", 0, "must hold no map and no collated string");
        }
        return use.call(use.arguments(), new ArrayType(use.type(0), false), false, false);
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(type);
    }

    @Override
    public void grow(int count) {
        distinct.kept().grow(count);
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        var _ = distinct.numbersOf(groups, values, scratch);
    }

    @Override
    public void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        GroupedValues.Elements elements = GroupedValues.Elements.of(groups, rows, state.getFirst(), scratch);
        addValues(elements.groups(), elements.values(), scratch);
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(distinct.kept().lists(from, count, scratch));
    }

    /// Numbers come sorted: that is cheap, and it is the order that Spark happens to give small integers.
    @Override
    public Vector result(int from, int count, Scratch scratch) {
        ListVector sets = distinct.kept().lists(from, count, scratch);
        if (sets.elements() instanceof LongVector numbers) {
            for (int i = 0; i < count; i++) {
                Arrays.sort(numbers.values(), sets.starts()[i], sets.starts()[i] + sets.lengths()[i]);
            }
        }
        return sets;
    }

    @Override
    public void clear() {
        distinct.clear();
    }

    @Override
    public long bytes() {
        return distinct.bytes();
    }
}
