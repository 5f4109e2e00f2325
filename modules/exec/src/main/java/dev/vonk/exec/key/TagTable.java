package dev.vonk.exec.key;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.IntPredicate;

/// The slots of an open-addressing table whose keys are stored elsewhere, column by column. A slot holds the lower
/// half of a key's hash (its tag) and the key's number, or 0 if it is free. The tag also gives the slot's home, so the
/// table grows without looking at keys.
public final class TagTable {
    public static final int ABSENT = -1;

    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int MOST_SLOTS = 1 << 30;

    private long[] slots;

    public TagTable(int keys) {
        slots = new long[slotsFor(keys)];
    }

    /// A power of two that `keys` fill at most half of.
    public static int slotsFor(int keys) {
        return Math.clamp(Long.highestOneBit(4L * keys - 1), 16, MOST_SLOTS);
    }

    public void makeRoomFor(int keys) {
        if (slotsFor(keys) <= slots.length) {
            return;
        }
        long[] old = slots;
        slots = new long[slotsFor(keys)];
        // No branch can tell which slots are taken, so those move to the front first.
        int count = 0;
        for (long slot : old) {
            old[count] = slot;
            count += -(int) slot >>> 31;
        }
        long[] table = slots;
        int mask = table.length - 1;
        for (int i = 0; i < count; i++) {
            int at = tag(old[i]) & mask;
            while (table[at] != 0) {
                at = at + 1 & mask;
            }
            table[at] = old[i];
        }
    }

    /// Sets `numbers[i]` to the first key with the tag of `hashes[i]`, or to [#ABSENT]. All rows take a step at a
    /// time, in loops with no branch: their cache misses overlap, and nothing has to guess where a search ends.
    public void findByTag(long[] hashes, int size, int[] numbers, Scratch scratch) {
        long mark = scratch.mark();
        long[] table = slots;
        int mask = table.length - 1;
        long[] met = scratch.longs(size);
        for (int i = 0; i < size; i++) {
            met[i] = table[(int) hashes[i] & mask];
        }
        int[] flags = scratch.ints(size);
        for (int i = 0; i < size; i++) {
            flags[i] = isAnother(met[i], hashes[i]);
        }
        for (int i = 0; i < size; i++) {
            numbers[i] = number(met[i]);
        }
        Selection unsettled = Selection.ofFlags(flags, size);
        int[] open = unsettled.rows();
        for (int step = 1, count = unsettled.count(); count > 0; step++) {
            int stillOpen = 0;
            for (int i = 0; i < count; i++) {
                int row = open[i];
                long slot = table[(int) hashes[row] + step & mask];
                numbers[row] = number(slot);
                open[stillOpen] = row;
                stillOpen += isAnother(slot, hashes[row]);
            }
            count = stillOpen;
        }
        scratch.release(mark);
    }

    /// 1 if the slot is taken under another tag, or else 0.
    private static int isAnother(long slot, long hash) {
        return (int) ((-((slot >>> 32 ^ hash) & 0xFFFFFFFFL) & -(slot & 0xFFFFFFFFL)) >>> 63);
    }

    /// The key in the slot where a search for `hash` starts, or [#ABSENT].
    public int atHomeOf(long hash) {
        return number(slots[(int) hash & slots.length - 1]);
    }

    /// The first key with this hash's tag, which becomes `candidate` if there is none.
    public int findByTagOrAdd(long hash, int candidate) {
        int mask = slots.length - 1;
        for (int at = (int) hash & mask; ; at = at + 1 & mask) {
            long slot = slots[at];
            if (slot == 0) {
                slots[at] = slot(hash, candidate);
                return candidate;
            }
            if (tag(slot) == (int) hash) {
                return number(slot);
            }
        }
    }

    /// The key with this hash that `isEqual` accepts. If there is none, `candidate` is returned, and added unless
    /// it is [#ABSENT]. Several threads may do this at once.
    public int findOrAdd(long hash, IntPredicate isEqual, int candidate) {
        int mask = slots.length - 1;
        for (int at = (int) hash & mask; ; at = at + 1 & mask) {
            long slot = slots[at];
            if (slot == 0 && candidate != ABSENT) {
                slot = (long) SLOT.compareAndExchange(slots, at, 0L, slot(hash, candidate));
            }
            if (slot == 0) {
                return candidate;
            }
            if (tag(slot) == (int) hash && isEqual.test(number(slot))) {
                return number(slot);
            }
        }
    }

    public void clear() {
        Arrays.fill(slots, 0);
    }

    public long bytes() {
        return 8L * slots.length;
    }

    private static long slot(long hash, int number) {
        return hash << 32 | number + 1;
    }

    private static int tag(long slot) {
        return (int) (slot >>> 32);
    }

    private static int number(long slot) {
        return (int) slot - 1;
    }
}
