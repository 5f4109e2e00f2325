package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import java.util.List;

/// The least or the greatest string, binary value, wide decimal, array or struct.
final class OrderedChoice extends ValueAccumulator {
    private final DataType type;
    private final Contest contest;

    OrderedChoice(DataType type, boolean wantsGreatest) {
        this.type = type;
        contest = new Contest(type, wantsGreatest, false);
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(type);
    }

    @Override
    public void grow(int count) {
        contest.grow(count);
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        var _ = contest.add(groups, values, Selection.all(values.size()), scratch);
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(result(from, count, scratch));
    }

    @Override
    public Vector result(int from, int count, Scratch scratch) {
        return contest.vector(from, count, scratch);
    }

    @Override
    public void clear() {
        contest.clear();
    }

    @Override
    public long bytes() {
        return contest.bytes();
    }
}
