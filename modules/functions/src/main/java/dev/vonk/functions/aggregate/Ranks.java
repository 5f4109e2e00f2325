package dev.vonk.functions.aggregate;

import java.util.Arrays;

/// Finds the value that has some rank among others, without sorting them all.
final class Ranks {
    private static final int FEW = 12;
    private static final int MANY = 1 << 14;
    private static final int SAMPLE = 1 << 10;
    /// Two standard deviations of a rank in the sample, at their largest.
    private static final int MARGIN = 32;

    private Ranks() {}

    /// Reorders `keys[from..to)` so that `keys[target]` is in its sorted place, with no greater key before it and
    /// no lesser one after it.
    static void select(long[] keys, int from, int to, int target) {
        // Sorting what is left bounds the time when pivots keep turning out badly.
        for (int tries = 64; to - from > FEW && tries > 0; tries--) {
            long pivot = to - from > MANY ? sampled(keys, from, to, target) : medianOfThree(keys, from, to);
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

    private static long medianOfThree(long[] keys, int from, int to) {
        long first = keys[from];
        long middle = keys[(from + to) >>> 1];
        return Math.max(Math.min(first, middle), Math.min(Math.max(first, middle), keys[to - 1]));
    }

    /// A pivot a little beyond the target, on the side where more keys lie, so that two rounds leave few.
    private static long sampled(long[] keys, int from, int to, int target) {
        long[] sample = new long[SAMPLE];
        int step = (to - from) / SAMPLE;
        Arrays.setAll(sample, i -> keys[from + i * step]);
        int place = (target - from) / step;
        place = Math.clamp(place + (place < SAMPLE / 2 ? MARGIN : -MARGIN), 0, SAMPLE - 1);
        select(sample, 0, SAMPLE, place);
        return sample[place];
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
