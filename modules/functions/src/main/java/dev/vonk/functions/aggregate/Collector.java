package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.function.Accumulator;
import java.util.List;

/// An accumulator that keeps every row whose first argument is not null, and works its result out from them at the
/// end. A row of several arguments is kept as a struct.
abstract class Collector implements Accumulator {
    private final DataType rowType;
    private final GroupedValues kept;

    Collector(AggregateCall call) {
        List<Field> members = call.arguments().stream()
                .map(argument -> new Field("", argument.type(), true))
                .toList();
        rowType = members.size() == 1 ? members.getFirst().type() : new StructType(members);
        kept = new GroupedValues(rowType);
    }

    /// One result for each list of rows. The lists' elements are a flat copy, which may be reordered in place.
    abstract Vector resultOf(ListVector rows, Scratch scratch);

    @Override
    public final List<DataType> stateTypes() {
        return List.of(new ArrayType(rowType, false));
    }

    @Override
    public final void grow(int count) {
        kept.grow(count);
    }

    @Override
    public final void add(int[] groups, int rows, List<Vector> arguments, Scratch scratch) {
        Selection present = Selection.notNull(Vectors.nulls(arguments.getFirst(), scratch), rows, scratch);
        Vector all = arguments.size() == 1 ? arguments.getFirst() : new StructVector(arguments, null, rows);
        kept.append(Groups.take(groups, rows, present, scratch), all.take(present, scratch));
    }

    @Override
    public final void addAll(int rows, List<Vector> arguments, Scratch scratch) {
        add(Vectors.zeros(rows, scratch), rows, arguments, scratch);
    }

    @Override
    public final void merge(int[] groups, int rows, List<Vector> state, Scratch scratch) {
        GroupedValues.Elements elements = GroupedValues.Elements.of(groups, rows, state.getFirst(), scratch);
        kept.append(elements.groups(), elements.values());
    }

    @Override
    public final List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(kept.lists(from, count, scratch));
    }

    @Override
    public final Vector result(int from, int count, Scratch scratch) {
        return resultOf(kept.lists(from, count, scratch), scratch);
    }

    @Override
    public final void clear() {
        kept.clear();
    }

    @Override
    public final boolean keepsAllValues() {
        return true;
    }

    @Override
    public final long bytes() {
        return kept.bytes();
    }
}
