package dev.vonk.functions.aggregate;

import java.util.Arrays;

/// Finds the value that has some rank among others, without sorting them all.
final class Ranks {
    private static final int FEW = 12;

    private Ranks() {}

    /// Reorders `keys[from..to)` so that `keys[target]` is in its sorted place, with no greater key before it and
    /// no lesser one after it.
    static void select(long[] keys, int from, int to, int target) {
        // Sorting what is left bounds the time when pivots keep turning out badly.
        for (int tries = 64; to - from > FEW && tries > 0; tries--) {
            long first = keys[from];
            long middle = keys[(from + to) >>> 1];
            long pivot = Math.max(Math.min(first, middle), Math.min(Math.max(first, middle), keys[to - 1]));
            int split = moveBelow(keys, from, to, pivot, false);
            if (split == from) {
                split = moveBelow(keys, from, to, pivot, true);
                if (target < split) {
                    return;
                }
            }
            if (target < split) {
                to = split;
            } else {
                from = split;
            }
        }
        Arrays.sort(keys, from, to);
    }

    /// Moves the keys below `pivot` to the front, with no branch for the processor to guess, and returns their
    /// end.
    private static int moveBelow(long[] keys, int from, int to, long pivot, boolean inclusive) {
        if (inclusive && pivot == Long.MAX_VALUE) {
            return to;
        }
        long bound = inclusive ? pivot + 1 : pivot;
        int end = from;
        for (int i = from; i < to; i++) {
            long key = keys[i];
            keys[i] = keys[end];
            keys[end] = key;
            end += key < bound ? 1 : 0;
        }
        return end;
    }

    static long least(long[] keys, int from, int to) {
        long least = Long.MAX_VALUE;
        for (int i = from; i < to; i++) {
            least = Math.min(least, keys[i]);
        }
        return least;
    }
}
