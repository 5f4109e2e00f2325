package dev.vonk.cluster.sql;

import dev.vonk.cluster.block.Frame;
import dev.vonk.cluster.block.Frames;
import dev.vonk.cluster.block.Layout;
import dev.vonk.cluster.carrier.Node;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.rdd.task.Iterators;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.plan.table.BatchesReader;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.util.Iterator;

/// A partition of rows that executors keep.
record KeptSplit(Layout layout, int partition, long estimatedRows) implements Split {
    @Override
    public SplitReader open(Pruner pruner, int batchSize) {
        throw new IllegalStateException("only a node can read blocks");
    }

    Frames frames(Node node) {
        return layout.frames(new BlockRange(partition, partition + 1, 0, 1), node);
    }

    Split on(Node node) {
        return new Split() {
            @Override
            public long estimatedRows() {
                return estimatedRows;
            }

            @Override
            public SplitReader open(Pruner pruner, int batchSize) {
                Frames frames = frames(node);
                Iterator<Batch> batches = Iterators.map(Iterators.until(frames::next), Frame::rows);
                return new BatchesReader(batches, batchSize, frames::close);
            }
        };
    }
}
