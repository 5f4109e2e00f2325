package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.exec.key.KeyHash;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.key.TagTable;
import dev.vonk.plan.optimization.Optimization;
import java.util.Arrays;
import java.util.List;

/// Groups one fixed-width key. Without nulls, the groups are numbered strictly as they first appear. While all keys lie
/// close together, a key's low bits are its slot and nothing collides;
/// once they do not, the same slots become an open-addressing table.
final class LongGroupTable implements GroupTable {
    private static final int WIDEST_DIRECT_RANGE = 1 << 21;
    /// Keeps a handful of far-apart keys from costing megabytes.
    private static final int DIRECT_SLOTS_PER_ROW = 1 << 10;
    private static final int NONE = -1;

    private final DataType type;
    private final int expectedGroups;
    /// A group's number plus one, or 0 where the slot is free.
    private int[] slots = new int[0];
    private long[] keys;
    private int size;
    private int nullGroup = NONE;
    private boolean direct = true;
    private long min = Long.MAX_VALUE;
    private long max = Long.MIN_VALUE;

    LongGroupTable(DataType type, int expectedGroups) {
        this.type = type;
        this.expectedGroups = expectedGroups;
        keys = new long[expectedGroups];
    }

    @Override
    public int[] groupsOf(Batch batch, Scratch scratch) {
        LongVector key = (LongVector) Keys.normalize(type, batch.column(0), scratch);
        if (keys.length <= size + key.size()) {
            keys = Arrays.copyOf(keys, Math.max(2 * keys.length, size + key.size() + 1));
        }
        Selection present = Selection.notNull(key.nulls(), key.size(), scratch);
        if (present.isAll(key.size())) {
            return groupsOf(key.values(), key.size(), scratch);
        }
        if (nullGroup == NONE) {
            nullGroup = size++;
        }
        int[] found = groupsOf(
                Gather.longs(key.values(), present.rows(), present.count(), scratch), present.count(), scratch);
        int[] groups = scratch.ints(key.size());
        Arrays.fill(groups, 0, key.size(), nullGroup);
        for (int i = 0; i < present.count(); i++) {
            groups[present.rows()[i]] = found[i];
        }
        return groups;
    }

    private int[] groupsOf(long[] values, int count, Scratch scratch) {
        int[] groups = scratch.ints(count);
        boolean beyond = count > 0 && values[0] >= max;
        if (direct && count > 0) {
            widenRange(values, count);
        }
        if (direct && beyond && ascend(values, count)) {
            appendAscending(values, count, groups);
        } else if (direct) {
            findDirectly(values, count, groups);
        } else {
            if (slots.length < slotsFor(size + count)) {
                rebuild(slotsFor(size + count));
            }
            findByHash(values, count, groups, scratch);
        }
        return groups;
    }

    private void widenRange(long[] values, int count) {
        long least = min;
        long greatest = max;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        min = least;
        max = greatest;
        long span = max - min;
        if (Long.compareUnsigned(span, slots.length) < 0) {
            return;
        }
        // A reducer knows its rows, and has only its share of the keys of any range.
        long widest = Math.min(
                WIDEST_DIRECT_RANGE,
                expectedGroups > 0 ? 8L * expectedGroups : (long) DIRECT_SLOTS_PER_ROW * (size + count));
        direct = Long.compareUnsigned(span, widest) < 0 && Optimization.INDEX_DENSE_GROUPS.applies();
        rebuild(direct ? (int) Long.highestOneBit(2 * span + 1) : slotsFor(size + count));
    }

    private int slotsFor(int groups) {
        return 2 * TagTable.slotsFor(Math.min(Math.max(groups, expectedGroups), 1 << 28));
    }

    /// For values that lie close together.
    private static boolean ascend(long[] values, int count) {
        // The JIT makes vector instructions of this only if it cannot see that the two entries are neighbours.
        int next = Math.min(1, count - 1);
        long steps = 0;
        for (int i = 0; i < count - next; i++) {
            steps |= values[i + next] - values[i];
        }
        return steps >= 0;
    }

    /// Rows often come in the order of their key. After its first run, each run of such a batch is a new group.
    private void appendAscending(long[] values, int count, int[] groups) {
        int firstRun = 1;
        while (firstRun < count && values[firstRun] == values[0]) {
            firstRun++;
        }
        findDirectly(values, firstRun, groups);
        long[] stored = keys;
        int last = size - 1;
        for (int i = firstRun; i < count; i++) {
            last += (int) (values[i - 1] - values[i] >>> 63);
            groups[i] = last;
        }
        for (int i = firstRun; i < count; i++) {
            stored[groups[i]] = values[i];
        }
        int[] table = slots;
        for (int group = size; group <= last; group++) {
            table[(int) stored[group] & table.length - 1] = group + 1;
        }
        size = last + 1;
    }

    /// Has no branch, as nobody can predict which keys are new.
    private void findDirectly(long[] values, int count, int[] groups) {
        int[] table = slots;
        long[] stored = keys;
        int mask = table.length - 1;
        int next = size;
        for (int i = 0; i < count; i++) {
            int at = (int) values[i] & mask;
            int slot = table[at];
            int isNew = slot - 1 >>> 31;
            stored[next] = values[i];
            next += isNew;
            slot |= next & -isNew;
            table[at] = slot;
            groups[i] = slot - 1;
        }
        size = next;
    }

    private void findByHash(long[] values, int count, int[] groups, Scratch scratch) {
        int[] table = slots;
        long[] stored = keys;
        int mask = table.length - 1;
        int[] homes = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            homes[i] = (int) KeyHash.mix(values[i]) & mask;
        }
        // First looks with no branch let the cache misses of many rows overlap, and settle most of them.
        for (int i = 0; i < count; i++) {
            groups[i] = table[homes[i]];
        }
        int[] flags = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            int group = groups[i] - 1;
            long difference = stored[Math.max(group, 0)] ^ values[i];
            flags[i] = (int) ((difference | -difference | group) >>> 63);
            groups[i] = group;
        }
        Selection unsettled = Selection.ofFlags(flags, count);
        for (int k = 0; k < unsettled.count(); k++) {
            int i = unsettled.rows()[k];
            long value = values[i];
            int at = homes[i];
            int slot = table[at];
            while (slot != 0 && stored[slot - 1] != value) {
                at = at + 1 & mask;
                slot = table[at];
            }
            if (slot == 0) {
                stored[size++] = value;
                slot = table[at] = size;
            }
            groups[i] = slot - 1;
        }
    }

    private int home(long key) {
        return (int) (direct ? key : KeyHash.mix(key));
    }

    private void rebuild(int slotCount) {
        slots = new int[slotCount];
        for (int group = 0; group < size; group++) {
            if (group != nullGroup) {
                int at = home(keys[group]) & slotCount - 1;
                while (slots[at] != 0) {
                    at = at + 1 & slotCount - 1;
                }
                slots[at] = group + 1;
            }
        }
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Batch keys() {
        long[] nulls = null;
        if (nullGroup != NONE) {
            nulls = new long[Bitmaps.words(size)];
            Bitmaps.set(nulls, nullGroup);
        }
        return new Batch(List.of(new LongVector(keys, nulls, size)), size);
    }

    @Override
    public void clear() {
        if (direct && size < slots.length / 8) {
            for (int group = 0; group < size; group++) {
                slots[(int) keys[group] & slots.length - 1] = 0;
            }
        } else {
            Arrays.fill(slots, 0);
        }
        size = 0;
        nullGroup = NONE;
        direct = true;
        min = Long.MAX_VALUE;
        max = Long.MIN_VALUE;
    }

    @Override
    public long bytes() {
        return 4L * slots.length + 8L * keys.length;
    }
}
