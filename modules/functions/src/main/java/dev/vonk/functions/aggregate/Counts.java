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
