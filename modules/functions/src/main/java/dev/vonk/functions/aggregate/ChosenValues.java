package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import java.util.Arrays;

/// One value of any type for each group, with no object for a group.
///
/// Values are appended to one vector, and a group holds a position in it. Within a batch a group only notes which row
/// it has chosen, and [#commit] copies each group's last choice. Replaced values are dropped once they outnumber the
/// groups.
final class ChosenValues {
    /// The position of a group that has chosen nothing. The vector has a null there.
    static final int NONE = 0;

    private static final int SPARE_VALUES = 64;

    private final DataType type;
    private VectorBuilder values;
    /// A position in `values`, or the complement of a row of the batch at hand.
    private int[] positions = new int[0];

    private int groupCount;
    private int[] changed = new int[0];
    private int changedCount;

    ChosenValues(DataType type) {
        this.type = type;
        values = withNullAlone(type, 0);
    }

    void grow(int count) {
        if (count > positions.length) {
            positions = Arrays.copyOf(positions, Groups.capacity(positions.length, count));
        }
        groupCount = Math.max(groupCount, count);
    }

    /// [#NONE], a row of [#stored], or the complement of the row that was chosen from the batch at hand.
    int position(int group) {
        return positions[group];
    }

    FlatVector stored() {
        return values.build();
    }

    /// Brings the values of some groups into the processor's cache, by loops in which many misses overlap.
    void fetch(int[] groups, int count, Scratch scratch) {
        long mark = scratch.mark();
        if (stored().take(Gather.ints(positions, groups, count, scratch), count, scratch)
                instanceof BytesVector strings) {
            strings.fetch(scratch);
        }
        scratch.release(mark);
    }

    void choose(int group, int row) {
        if (positions[group] >= 0) {
            if (changedCount == changed.length) {
                changed = Arrays.copyOf(changed, Groups.capacity(changedCount, changedCount + 16));
            }
            changed[changedCount++] = group;
        }
        positions[group] = ~row;
    }

    /// Ends a batch by copying the rows that were chosen from it.
    void commit(Vector batch, Scratch scratch) {
        int[] rows = scratch.ints(changedCount);
        for (int i = 0; i < changedCount; i++) {
            rows[i] = ~positions[changed[i]];
            positions[changed[i]] = values.size() + i;
        }
        values.append(batch, rows, 0, changedCount);
        changedCount = 0;
        if (values.size() > 2L * groupCount + SPARE_VALUES) {
            dropReplaced();
        }
    }

    private void dropReplaced() {
        int[] live = new int[groupCount];
        int count = 0;
        for (int group = 0; group < groupCount; group++) {
            if (positions[group] != NONE) {
                live[count++] = positions[group];
                positions[group] = count;
            }
        }
        FlatVector old = values.build();
        values = withNullAlone(type, count);
        values.append(old, live, 0, count);
    }

    /// The chosen values, which are null for groups that have none.
    FlatVector vector(int from, int count, Scratch scratch) {
        int[] rows = scratch.ints(count);
        System.arraycopy(positions, from, rows, 0, count);
        return stored().take(rows, count, scratch);
    }

    void clear() {
        Arrays.fill(positions, 0, groupCount, NONE);
        groupCount = 0;
        values = withNullAlone(type, 0);
    }

    long bytes() {
        return values.bytes() + 4L * (positions.length + changed.length);
    }

    private static VectorBuilder withNullAlone(DataType type, int room) {
        VectorBuilder builder = VectorBuilder.of(type, room + 1);
        builder.appendValue(null);
        return builder;
    }
}
