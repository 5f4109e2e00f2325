package dev.vonk.exec.shuffle;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import java.util.ArrayList;
import java.util.List;

/// The start of a reduce task.
public final class ShuffleReader {
    private ShuffleReader() {}

    public static void read(Shuffle shuffle, BlockRange range, TaskContext context, Operator target) {
        Scratch scratch = context.scratch();
        shuffle.read(range, block -> {
            for (int from = block.from(); from < block.to() && target.wantsMore(); from += context.batchSize()) {
                context.checkCancelled();
                long mark = scratch.mark();
                target.push(block.batch().slice(from, Math.min(context.batchSize(), block.to() - from), scratch));
                scratch.release(mark);
            }
            return target.wantsMore();
        });
    }

    /// All rows of the range, in batches that stay valid.
    public static List<Batch> readAll(Shuffle shuffle, BlockRange range) {
        List<Batch> batches = new ArrayList<>();
        shuffle.read(range, block -> batches.add(block.batch().slice(block.from(), block.size(), new Scratch())));
        return batches;
    }
}
