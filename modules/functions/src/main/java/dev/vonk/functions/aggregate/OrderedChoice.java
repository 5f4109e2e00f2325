package dev.vonk.functions.aggregate;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.collation.Collations;
import dev.vonk.functions.kernel.Ordering;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The least or the greatest string, binary value, wide decimal, array or struct.
final class OrderedChoice extends ValueAccumulator {
    private final DataType type;
    private final int direction;
    private final @Nullable Ordering collated;
    private final ChosenValues chosen;

    OrderedChoice(DataType type, boolean wantsGreatest) {
        this.type = type;
        collated = Collations.isCollated(type) ? Ordering.of(type) : null;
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
        int order;
        if (collated != null) {
            order = collated.compare(left, leftRow, right, rightRow);
        } else if (left instanceof BytesVector leftBytes && right instanceof BytesVector rightBytes) {
            int leftStart = leftBytes.starts()[leftRow];
            int rightStart = rightBytes.starts()[rightRow];
            order = Arrays.compareUnsigned(
                    leftBytes.data(),
                    leftStart,
                    leftStart + leftBytes.lengths()[leftRow],
                    rightBytes.data(),
                    rightStart,
                    rightStart + rightBytes.lengths()[rightRow]);
        } else if (type instanceof DecimalType) {
            order = Long.compare(high(left, leftRow), high(right, rightRow));
            order = order != 0 ? order : Long.compareUnsigned(low(left, leftRow), low(right, rightRow));
        } else {
            order = Values.compare(Values.get(type, left, leftRow), Values.get(type, right, rightRow));
        }
        return order * direction > 0;
    }

    private static long high(FlatVector decimals, int row) {
        return decimals instanceof Int128Vector wide ? wide.high()[row] : low(decimals, row) >> 63;
    }

    private static long low(FlatVector decimals, int row) {
        return decimals instanceof Int128Vector wide ? wide.low()[row] : ((LongVector) decimals).values()[row];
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
