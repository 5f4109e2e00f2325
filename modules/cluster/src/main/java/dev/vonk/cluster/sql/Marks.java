package dev.vonk.cluster.sql;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.exec.join.BuildSide;
import dev.vonk.exec.join.JoinTable;
import java.util.BitSet;

/// Which rows of a broadcast table have found a match. Each executor marks its own table, in which rows have the same
/// numbers as in all the others. The driver unites the marks for the tasks that emit the rows which the join owes.
final class Marks {
    private Marks() {}

    static boolean[] of(BuildSide side) {
        // How a table on disk numbers its rows depends on the memory that was free.
        if (side instanceof JoinTable table) {
            return table.matched();
        }
        throw VonkException.execution(
                "UNABLE_TO_ACQUIRE_MEMORY",
                "This outer, semi or anti join needs its broadcast side whole in each executor's memory. Give them"
                        + " more with spark.executor.memory, or give the join an equality by which it can be partitioned.",
                null);
    }

    static long[] pack(boolean[] matched) {
        long[] words = new long[Bitmaps.words(matched.length)];
        for (int row = 0; row < matched.length; row++) {
            words[row >>> 6] |= (matched[row] ? 1L : 0) << row;
        }
        return words;
    }

    static void unpack(long[] words, boolean[] matched) {
        BitSet.valueOf(words).stream().forEach(row -> matched[row] = true);
    }

    /// Changes neither.
    static long[] union(long[] one, long[] other) {
        BitSet both = BitSet.valueOf(one);
        both.or(BitSet.valueOf(other));
        return both.toLongArray();
    }
}
