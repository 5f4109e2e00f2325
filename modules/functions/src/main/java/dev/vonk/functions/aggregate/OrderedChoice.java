package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.collation.Collations;
import dev.vonk.functions.kernel.Ordering;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The least or the greatest string, binary value, wide decimal, array or struct.
final class OrderedChoice extends ValueAccumulator {
    private final DataType type;
    private final int direction;
    private final Ordering ordering;
    private final ChosenValues chosen;
    /// For strings in binary order: a rank that each group's choice has reached. Most rows fall short of it, and
    /// need no look at the chosen string, which lies anywhere in memory.
    private long @Nullable [] reached;

    OrderedChoice(DataType type, boolean wantsGreatest) {
        this.type = type;
        ordering = Ordering.of(type);
        direction = wantsGreatest ? 1 : -1;
        chosen = new ChosenValues(type);
        reached = type.layout() == Layout.BYTES && !Collations.isCollated(type) ? new long[0] : null;
    }

    @Override
    public List<DataType> stateTypes() {
        return List.of(type);
    }

    @Override
    public void grow(int count) {
        chosen.grow(count);
        reached = reached == null ? null : Groups.withRoom(reached, count);
    }

    @Override
    void addValues(int[] groups, FlatVector values, Scratch scratch) {
        FlatVector stored = chosen.stored();
        Selection candidates = reached == null
                ? Selection.all(values.size())
                : candidates(groups, (BytesVector) values, reached, scratch);
        for (int i = 0; i < candidates.count(); i++) {
            int row = candidates.rows()[i];
            int position = chosen.position(groups[row]);
            if (position == ChosenValues.NONE
                    || (position < 0 ? beats(values, row, values, ~position) : beats(values, row, stored, position))) {
                chosen.choose(groups[row], row);
            }
        }
        chosen.commit(values, scratch);
    }

    /// The rows that may be their group's choice, by their first bytes.
    private Selection candidates(int[] groups, BytesVector values, long[] ranks, Scratch scratch) {
        int[] rows = scratch.ints(values.size());
        long flip = direction >> 1;
        int count = 0;
        for (int row = 0; row < values.size(); row++) {
            long rank = (values.prefix(row) ^ flip) >>> 1;
            if (rank >= ranks[groups[row]]) {
                ranks[groups[row]] = rank;
                rows[count++] = row;
            }
        }
        return new Selection(rows, count);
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
        reached = reached == null ? null : new long[0];
    }

    @Override
    public long bytes() {
        return chosen.bytes() + (reached == null ? 0 : 8L * reached.length);
    }
}
