package dev.vonk.engine.adaptive;

import dev.vonk.data.Setting;
import dev.vonk.exec.shuffle.ShuffleSize;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/// Gives neighbouring reducers to one task until it has enough to do. Keys that met in a reducer still meet.
public final class CoalescePartitions {
    public static final String NAME = "CoalescePartitions";

    private CoalescePartitions() {}

    /// The reducers `first..end`.
    record Group(int first, int end) {}

    /// Groups the reducers of shuffles that are read side by side. Those that stand `apart` each make a group.
    static List<Group> of(List<ShuffleSize> shuffles, IntPredicate apart, boolean inBytes, TaskSizes sizes) {
        long bytes = shuffles.stream().mapToLong(ShuffleSize::bytes).sum();
        double targetRows = inBytes
                ? Double.POSITIVE_INFINITY
                : (double) sizes.targetRows(
                        shuffles.stream().mapToLong(ShuffleSize::rows).sum());
        double targetBytes = (double) (inBytes ? sizes.targetBytes(bytes) : sizes.mostBytes());
        double least = inBytes ? sizes.leastBytes() / targetBytes : 0.5;
        // Each reducer's size as a share of a task.
        double[] loads = new double[shuffles.getFirst().reducers()];
        for (ShuffleSize shuffle : shuffles) {
            for (int reducer = 0; reducer < loads.length; reducer++) {
                loads[reducer] += Math.max(
                        shuffle.rowsByReducer()[reducer] / targetRows, shuffle.bytesByReducer()[reducer] / targetBytes);
            }
        }
        boolean enabled = sizes.allows(Setting.COALESCES_PARTITIONS);
        List<Group> groups = new ArrayList<>();
        int first = 0;
        double load = 0;
        for (int end = 1; end <= loads.length; end++) {
            load += loads[end - 1];
            boolean mustEnd = !enabled || end == loads.length || apart.test(end - 1) || apart.test(end);
            if (mustEnd || (load >= least && load + loads[end] > 1)) {
                // A small remainder goes to the group before it.
                if (enabled && load < least && first > 0 && !apart.test(first - 1) && !apart.test(first)) {
                    first = groups.removeLast().first;
                }
                groups.add(new Group(first, end));
                first = end;
                load = 0;
            }
        }
        return groups;
    }
}
