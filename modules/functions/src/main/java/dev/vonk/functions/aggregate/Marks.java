package dev.vonk.functions.aggregate;

import dev.vonk.data.vector.Bitmaps;
import java.util.Arrays;

/// A set of groups that takes no memory until one is marked.
///
/// A cell that differs from its starting value proves that its group has had a value, so loops write no flag for each
/// row. They mark groups here only in a batch that leaves some cell at the starting value.
final class Marks {
    private long[] bits = new long[0];

    void mark(int group) {
        if (group >>> 6 >= bits.length) {
            bits = Groups.withRoom(bits, Bitmaps.words(group + 1));
        }
        Bitmaps.set(bits, group);
    }

    /// Marks those of `groups[0..rows)` whose cell holds `start`.
    void markWhere(long[] cells, long start, int[] groups, int rows) {
        for (int i = 0; i < rows; i++) {
            if (cells[groups[i]] == start) {
                mark(groups[i]);
            }
        }
    }

    boolean has(int group) {
        return group >>> 6 < bits.length && Bitmaps.get(bits, group);
    }

    void clear() {
        Arrays.fill(bits, 0);
    }

    long bytes() {
        return 8L * bits.length;
    }
}
