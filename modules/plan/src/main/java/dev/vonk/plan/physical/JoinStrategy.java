package dev.vonk.plan.physical;

/// How the two sides of a join meet.
public enum JoinStrategy {
    /// All tasks share one table of the build side, and the probe side stays where it is.
    BROADCAST_HASH("BroadcastHashJoin"),
    /// The same with no keys: every pair is tested.
    BROADCAST_NESTED_LOOP("BroadcastNestedLoopJoin"),
    /// Both sides are partitioned by the keys, and each task builds a table of its own.
    SHUFFLED_HASH("ShuffledHashJoin"),
    /// Both sides are partitioned by the keys, and each task sorts its two parts and merges them.
    SORT_MERGE("SortMergeJoin"),
    /// An inner join with a task for each pair of a part of one side and a part of the other.
    CARTESIAN("CartesianProduct");

    private final String operatorName;

    JoinStrategy(String operatorName) {
        this.operatorName = operatorName;
    }

    /// As in Spark's plans.
    public String operatorName() {
        return operatorName;
    }

    public boolean isBroadcast() {
        return this == BROADCAST_HASH || this == BROADCAST_NESTED_LOOP;
    }
}
