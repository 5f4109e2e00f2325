package dev.vonk.engine.scheduler;

import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.task.Work;
import dev.vonk.plan.physical.Partitioning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// What a finished map stage wrote.
record ShuffleSize(int mappers, long[] rowsByReducer) {
    long rows() {
        return Arrays.stream(rowsByReducer).sum();
    }

    /// The partitions in which the shuffle is read. Where nobody asked for particular ones, neighbouring reducers
    /// are joined until they hold `targetRows`.
    List<Work> partitions(Partitioning partitioning, long targetRows) {
        if (partitioning instanceof Partitioning.AsIs) {
            return IntStream.range(0, mappers)
                    .<Work>mapToObj(mapper -> new Work.ReadBlocks(new BlockRange(mapper, mapper + 1, 0, 1), 0))
                    .toList();
        }
        long enough = partitioning instanceof Partitioning.Hash ? targetRows : 0;
        List<Work> partitions = new ArrayList<>();
        long rows = 0;
        for (int first = 0, end = 1; end <= rowsByReducer.length; end++) {
            rows += rowsByReducer[end - 1];
            if (rows >= enough || end == rowsByReducer.length) {
                partitions.add(new Work.ReadBlocks(BlockRange.ofReducers(first, end), rows));
                first = end;
                rows = 0;
            }
        }
        return partitions;
    }
}
