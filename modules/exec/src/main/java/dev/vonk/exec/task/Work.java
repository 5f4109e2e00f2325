package dev.vonk.exec.task;

import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.plan.table.Split;

/// A part of a pipeline's source: one record for each kind of source.
public sealed interface Work {
    record ReadSplit(Split split) implements Work {}

    /// `rows` is how many the blocks hold, or 0 if that is not known.
    ///
    /// @param partner if the blocks are the probe side of a partitioned join, the build side's blocks that they
    ///     meet
    record ReadBlocks(BlockRange range, long rows, BlockRange partner) implements Work {
        public ReadBlocks(BlockRange range, long rows) {
            this(range, rows, BlockRange.ofReducers(range.firstReducer(), range.endReducer()));
        }
    }

    record EmitBuildRows(int from, int to) implements Work {}
}
