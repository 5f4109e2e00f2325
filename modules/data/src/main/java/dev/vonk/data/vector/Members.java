package dev.vonk.data.vector;

/// Finds the rows whose value belongs to a set that is held as a bitmap.
public final class Members {
    /// Finding one member among ascending positions costs as much as testing this many of them.
    private static final int ROWS_PER_SOUGHT_MEMBER = 16;

    private static final int STRIDE = 16;

    private Members() {}

    /// Each `i` below `count` for which the bit `positions[i]` is set. The selection takes the array over.
    public static Selection select(long[] members, int[] positions, int count) {
        if (count > 0 && spanFewMembers(members, positions, count) && ascend(positions, count)) {
            return seekMembers(members, positions, count);
        }
        for (int i = 0; i < count; i++) {
            int position = positions[i];
            positions[i] = (int) (members[position >>> 6] >>> position) & 1;
        }
        return Selection.ofFlags(positions, count);
    }

    private static boolean spanFewMembers(long[] members, int[] positions, int count) {
        int first = positions[0];
        int middle = positions[count / 2];
        int last = positions[count - 1];
        if (first > middle || middle > last || (last - first) / Long.SIZE > count / 4) {
            return false;
        }
        int spanned = 0;
        for (int word = first >>> 6; word <= last >>> 6; word++) {
            spanned += Long.bitCount(members[word]);
        }
        return spanned <= count / ROWS_PER_SOUGHT_MEMBER;
    }

    private static boolean ascend(int[] positions, int count) {
        // The JIT makes vector instructions of this only if it cannot see that the two entries are neighbours.
        int next = Math.min(1, count - 1);
        int steps = 0;
        for (int i = 0; i < count - next; i++) {
            steps |= positions[i + next] - positions[i];
        }
        return steps >= 0;
    }

    /// A table is often stored in the order of the key that it is joined on. Then most of its rows need no look.
    private static Selection seekMembers(long[] members, int[] positions, int count) {
        int end = positions[count - 1] + 1;
        int found = 0;
        int row = 0;
        for (int member = Bitmaps.next(members, positions[0], end);
                member < end;
                member = Bitmaps.next(members, member + 1, end)) {
            while (row + STRIDE < count && positions[row + STRIDE] < member) {
                row += STRIDE;
            }
            while (positions[row] < member) {
                row++;
            }
            while (row < count && positions[row] == member) {
                positions[found++] = row++;
            }
        }
        return new Selection(positions, found);
    }
}
