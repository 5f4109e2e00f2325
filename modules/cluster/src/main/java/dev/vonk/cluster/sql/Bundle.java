package dev.vonk.cluster.sql;

import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.Shuffle;
import dev.vonk.exec.task.Work;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// The tasks of ours that one of Spark's runs in turn, with what it must know of their inputs.
///
/// @param tasks the first is partition `firstPartition`, and the others follow
/// @param reads by stage
record Bundle(
        int pipeline, int firstPartition, List<List<Work>> tasks, Map<Integer, Map<BlockRange, Shuffle.Size>> reads) {
    int endPartition() {
        return firstPartition + tasks.size();
    }

    Stream<Work> work() {
        return tasks.stream().flatMap(List::stream);
    }
}
