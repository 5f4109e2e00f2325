package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Ordering;
import java.util.List;

/// The least or the greatest string, binary value, wide decimal, array or struct.
final class OrderedChoice extends ValueAccumulator {
    private final DataType type;
    private final int direction;
    private final Ordering ordering;
    private final ChosenValues chosen;

    OrderedChoice(DataType type, boolean wantsGreatest) {
        this.type = type;
        ordering = Ordering.of(type);
        direction = wantsGreatest ? 1 : -1;
        chosen = new ChosenValues(type);
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(type);
    }

    @Override
    public void grow(int count) {
        chosen.grow(count);
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        FlatVector stored = chosen.stored();
        for (int row = 0, rows = values.size(); row < rows; row++) {
            int position = chosen.position(groups[row]);
            if (position == ChosenValues.NONE
                    || (position < 0 ? beats(values, row, values, ~position) : beats(values, row, stored, position))) {
                chosen.choose(groups[row], row);
            }
        }
        chosen.commit(values, scratch);
    }

    private boolean beats(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        return ordering.compare(left, leftRow, right, rightRow) * direction > 0;
    }

    @Override
    public List<Vector> state(int from, int count, Scratch scratch) {
        return List.of(result(from, count, scratch));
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
