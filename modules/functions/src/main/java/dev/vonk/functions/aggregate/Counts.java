package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.LongVector;
import java.util.Arrays;

/// A count for each group.
final class Counts {
    private long[] counts = new long[0];
    private int groupCount;

    void grow(int count) {
        groupCount = Math.max(groupCount, count);
        counts = Groups.withRoom(counts, count);
    }

    long get(int group) {
        return counts[group];
    }

    void add(int group, long count) {
        counts[group] += count;
    }

    void addRows(int[] groups, int rows, Scratch scratch) {
        long[] cells = counts;
        int i = 0;
        if (Groups.suitLanes(groupCount, rows)) {
            long[] lanes = Groups.emptyLanes(groupCount, scratch);
            for (; i + Groups.LANES <= rows; i += Groups.LANES) {
                lanes[Groups.LANES * groups[i]]++;
                lanes[Groups.LANES * groups[i + 1] + 1]++;
                lanes[Groups.LANES * groups[i + 2] + 2]++;
                lanes[Groups.LANES * groups[i + 3] + 3]++;
            }
            for (int lane = 0; lane < Groups.LANES * groupCount; lane++) {
                cells[lane / Groups.LANES] += lanes[lane];
            }
        }
        for (; i < rows; i++) {
            cells[groups[i]]++;
        }
    }

    /// Counts the values of each group's range that are not null.
    void addRanges(int[] starts, int[] ends, int groups, LongVector values, Scratch scratch) {
        int[] present = presentBefore(values, scratch);
        for (int group = 0; group < groups; group++) {
            counts[group] += present[ends[group]] - present[starts[group]];
        }
    }

    /// For each row, and for the end, how many values before it are not null.
    static int[] presentBefore(LongVector values, Scratch scratch) {
        int[] before = scratch.ints(values.size() + 1);
        before[0] = 0;
        for (int i = 0; i < values.size(); i++) {
            before[i + 1] = before[i] + (values.isNull(i) ? 0 : 1);
        }
        return before;
    }

    void addCounts(int[] groups, int rows, long[] more) {
        long[] cells = counts;
        for (int i = 0; i < rows; i++) {
            cells[groups[i]] += more[i];
        }
    }

    LongVector vector(int from, int count, Scratch scratch) {
        return new LongVector(Groups.slice(counts, from, count, scratch), null, count);
    }

    /// The counts themselves, not a copy.
    LongVector all() {
        return new LongVector(counts, null, groupCount);
    }

    void clear() {
        Arrays.fill(counts, 0, groupCount, 0);
        groupCount = 0;
    }

    long bytes() {
        return 8L * counts.length;
    }
}
