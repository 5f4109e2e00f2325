package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Helpers for arrays that have one cell for each group.
final class Groups {
    /// With few groups, neighbouring rows update the same cell and each waits for the store before it. A batch is
    /// then added up in this many cells for each group, which rows take in turn.
    static final int LANES = 4;

    private static final int MOST_GROUPS_IN_LANES = 64;

    private Groups() {}

    /// Whether a batch has enough rows for each group to pay for clearing and folding lanes.
    static boolean suitLanes(int groupCount, int rows) {
        return groupCount <= MOST_GROUPS_IN_LANES && rows >= 4 * LANES * groupCount;
    }

    static long[] emptyLanes(int groupCount, Scratch scratch) {
        long[] lanes = scratch.longs(LANES * groupCount);
        Arrays.fill(lanes, 0, LANES * groupCount, 0);
        return lanes;
    }

    /// `cells`, or a copy with room for `count`, whose new cells are zero.
    static long[] withRoom(long[] cells, int count) {
        return count <= cells.length ? cells : Arrays.copyOf(cells, capacity(cells.length, count));
    }

    static int capacity(int current, int needed) {
        return Math.max(needed, current + (current >> 1));
    }

    /// The groups of the `kept` rows.
    static int[] take(int[] groups, int rows, Selection kept, Scratch scratch) {
        return kept.isAll(rows) ? groups : Gather.ints(groups, kept.rows(), kept.count(), scratch);
    }

    static long[] slice(long[] cells, int from, int count, Scratch scratch) {
        long[] slice = scratch.longs(count);
        System.arraycopy(cells, from, slice, 0, count);
        return slice;
    }

    /// The entries of a vector whose layout is LONG.
    static long[] longs(Vector vector, Scratch scratch) {
        return ((LongVector) vector.flatten(scratch)).values();
    }

    /// Marks `row` in a null bitmap for `count` rows, which is made when it is first needed.
    static long[] withNull(long @Nullable [] nulls, int row, int count, Scratch scratch) {
        long[] bitmap = nulls == null ? scratch.bitmap(count) : nulls;
        Bitmaps.set(bitmap, row);
        return bitmap;
    }
}
