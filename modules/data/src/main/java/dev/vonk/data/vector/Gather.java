package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;

/// `values[rows[i]]` for each of the first `count` rows.
public final class Gather {
    private Gather() {}

    public static long[] longs(long[] values, int[] rows, int count, Scratch scratch) {
        long[] taken = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            taken[i] = values[rows[i]];
        }
        return taken;
    }

    /// The numbers `from..from + count`.
    static int[] run(int from, int count, Scratch scratch) {
        int[] rows = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
        return rows;
    }

    /// `values[from..from + count)`
    static int[] range(int[] values, int from, int count, Scratch scratch) {
        int[] taken = scratch.ints(count);
        System.arraycopy(values, from, taken, 0, count);
        return taken;
    }

    public static int[] ints(int[] values, int[] rows, int count, Scratch scratch) {
        int[] taken = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            taken[i] = values[rows[i]];
        }
        return taken;
    }
}
