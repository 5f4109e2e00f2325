package dev.vonk.engine.adaptive;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.exec.shuffle.ShuffleSize;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import java.util.Arrays;

/// Finds the reducers that would keep one task busy long after the others, and says in how many parts to read each.
final class SplitSkewedPartitions {
    static final String NAME = "SplitSkewedPartitions";

    private SplitSkewedPartitions() {}

    /// Each part of one side of a join meets the whole partition of the other, whose rows are thus seen many
    /// times. That is harmless only if all that the join makes of those rows is pairs.
    static int[] ofJoinSide(HashJoin join, boolean buildSide, ShuffleSize side, TaskSizes sizes) {
        int[] parts = unsplit(side);
        boolean othersRepeat = buildSide
                ? !join.keepsUnmatchedProbeRows() && (join.kind().outputsRight() || join.buildsLeft())
                : !join.emitsBuildRowsLast();
        if (!othersRepeat || !sizes.allows(Setting.SPLITS_SKEWED_JOINS)) {
            return parts;
        }
        Settings settings = sizes.settings();
        long[] sorted = side.bytesByReducer().clone();
        Arrays.sort(sorted);
        long median = sorted[sorted.length / 2];
        double usual = settings.get(Setting.SKEW_FACTOR) * median;
        boolean hasThreshold = settings.isExplicit(Setting.SKEW_BYTES);
        long threshold = settings.get(Setting.SKEW_BYTES);
        long fairRows = Math.max(sizes.largeRows(), side.rows() / sizes.plentyOfTasks() / 2);
        for (int reducer = 0; reducer < parts.length; reducer++) {
            long rows = side.rowsByReducer()[reducer];
            long bytes = side.bytesByReducer()[reducer];
            if (bytes > usual && (bytes > threshold || (!hasThreshold && rows > 2 * fairRows))) {
                long byBytes = Math.ceilDiv(bytes, Math.max(sizes.advisoryBytes(), median));
                parts[reducer] = Math.clamp(
                        sizes.areSetInBytes() ? byBytes : Math.max(byBytes, rows / fairRows), 1, Integer.MAX_VALUE);
            }
        }
        return parts;
    }

    static int[] ofRebalance(ShuffleSize shuffle, TaskSizes sizes) {
        int[] parts = unsplit(shuffle);
        long target = sizes.advisoryBytes();
        if (sizes.allows(Setting.SPLITS_SKEW_IN_REBALANCE)) {
            Arrays.setAll(
                    parts,
                    reducer ->
                            Math.clamp(Math.ceilDiv(shuffle.bytesByReducer()[reducer], target), 1, Integer.MAX_VALUE));
        }
        return parts;
    }

    static int[] unsplit(ShuffleSize shuffle) {
        int[] parts = new int[shuffle.reducers()];
        Arrays.fill(parts, 1);
        return parts;
    }
}
