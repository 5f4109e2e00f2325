package dev.vonk.exec.key;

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
        int mask = slots.length - 1;
        for (long slot : old) {
            if (slot != 0) {
                int at = tag(slot) & mask;
                while (slots[at] != 0) {
                    at = at + 1 & mask;
                }
                slots[at] = slot;
            }
        }
    }

    /// Sets `numbers[i]` to the first key with the tag of `hashes[i]`, or to [#ABSENT].
    public void findByTag(long[] hashes, int size, long[] workspace, int[] numbers) {
        long[] table = slots;
        int mask = table.length - 1;
        // A loop with no branch lets the cache misses of many rows overlap.
        for (int i = 0; i < size; i++) {
            workspace[i] = table[(int) hashes[i] & mask];
        }
        for (int i = 0; i < size; i++) {
            int tag = (int) hashes[i];
            long slot = workspace[i];
            for (int at = tag; tag(slot) != tag && slot != 0; ) {
                slot = table[++at & mask];
            }
            numbers[i] = number(slot);
        }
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
