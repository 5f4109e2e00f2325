package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import java.util.Arrays;

/// Any number of values for each group, with no object for a group. Values are appended to one vector as they come,
/// and are sorted into their groups, by counting, only when lists are asked for.
final class GroupedValues {
    private final DataType type;
    private VectorBuilder values;
    /// The group of each value. Nothing is written here while there is only group 0.
    private int[] owners = new int[0];
    private int groupCount;

    /// Group `g` has the values at `positions[ends[g - 1]..ends[g])`, if `indexed`.
    private int[] ends = new int[0];
    private int[] positions = new int[0];
    private boolean indexed;

    GroupedValues(DataType type) {
        this.type = type;
        values = VectorBuilder.of(type, 0);
    }

    void grow(int count) {
        if (count > groupCount) {
            groupCount = count;
            indexed = false;
        }
    }

    /// Adds row `i` of `more` to the group `groups[i]`.
    void append(int[] groups, Vector more) {
        int size = values.size();
        values.append(more);
        if (groupCount > 1) {
            roomForOwners();
            System.arraycopy(groups, 0, owners, size, more.size());
        }
        indexed = false;
    }

    private void roomForOwners() {
        if (values.size() > owners.length) {
            owners = Arrays.copyOf(owners, Math.max(values.size(), 2 * owners.length));
        }
    }

    /// The values in the order in which they came.
    FlatVector stored() {
        return values.build();
    }

    int owner(int position) {
        return position < owners.length ? owners[position] : 0;
    }

    /// Where in [#stored] the values of some groups lie, group after group.
    record Places(int[] positions, int total, int[] starts, int[] lengths, int count) {
        /// One list for each group, of the entries that `source` has at these places.
        ListVector lists(Vector source, Scratch scratch) {
            return new ListVector(source.take(positions, total, scratch), starts, lengths, null, count);
        }
    }

    Places places(int from, int count, Scratch scratch) {
        if (!indexed) {
            index();
        }
        int first = from == 0 ? 0 : ends[from - 1];
        int[] starts = scratch.ints(count);
        int[] lengths = scratch.ints(count);
        int total = 0;
        for (int i = 0; i < count; i++) {
            starts[i] = total;
            lengths[i] = ends[from + i] - first - total;
            total += lengths[i];
        }
        int[] wanted = scratch.ints(total);
        System.arraycopy(positions, first, wanted, 0, total);
        return new Places(wanted, total, starts, lengths, count);
    }

    /// Each group's values in the order in which they came. The elements are copies, in the order of the groups.
    ListVector lists(int from, int count, Scratch scratch) {
        if (groupCount == 1 && count == 1 && stored() instanceof LongVector(long[] all, long[] nulls, int size)) {
            LongVector copy = new LongVector(Groups.slice(all, 0, size, scratch), nulls, size);
            return new ListVector(copy, new int[] {0}, new int[] {size}, null, 1);
        }
        return places(from, count, scratch).lists(stored(), scratch);
    }

    private void index() {
        roomForOwners();
        int size = values.size();
        if (ends.length < groupCount) {
            ends = new int[Groups.capacity(ends.length, groupCount)];
        }
        if (positions.length < size) {
            positions = new int[Groups.capacity(positions.length, size)];
        }
        int[] next = ends;
        Arrays.fill(next, 0, groupCount, 0);
        for (int i = 0; i < size; i++) {
            next[owners[i]]++;
        }
        for (int group = 0, start = 0; group < groupCount; group++) {
            int length = next[group];
            next[group] = start;
            start += length;
        }
        for (int i = 0; i < size; i++) {
            positions[next[owners[i]]++] = i;
        }
        indexed = true;
    }

    void clear() {
        Arrays.fill(owners, 0, Math.min(owners.length, values.size()), 0);
        values = VectorBuilder.of(type, 0);
        groupCount = 0;
        indexed = false;
    }

    long bytes() {
        return values.bytes() + 4L * ((long) owners.length + ends.length + positions.length);
    }

    /// The elements of lists, one list after another, each with the group of its list.
    record Elements(int[] groups, FlatVector values) {
        static Elements of(int[] groups, int rows, Vector state, Scratch scratch) {
            ListVector lists = ((ListVector) state.flatten(scratch)).pack(scratch);
            int[] owners = scratch.ints(lists.elements().size());
            for (int i = 0; i < rows; i++) {
                Arrays.fill(owners, lists.starts()[i], lists.starts()[i] + lists.lengths()[i], groups[i]);
            }
            return new Elements(owners, lists.elements().flatten(scratch));
        }
    }
}
