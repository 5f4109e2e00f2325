package dev.vonk.exec.shuffle;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;

/// The start of a reduce task.
public final class ShuffleReader {
    private ShuffleReader() {}

    public static void read(Shuffle shuffle, BlockRange range, TaskContext context, Operator target) {
        shuffle.read(range, block -> push(block.batch(), block.from(), block.to(), context, target));
    }

    /// Pushes the rows `first..end` a batch at a time, and returns whether more are wanted.
    public static boolean push(Batch rows, int first, int end, TaskContext context, Operator target) {
        Scratch scratch = context.scratch();
        for (int from = first; from < end && target.wantsMore(); from += context.batchSize()) {
            context.checkCancelled();
            long mark = scratch.mark();
            target.push(rows.slice(from, Math.min(context.batchSize(), end - from), scratch));
            scratch.release(mark);
        }
        return target.wantsMore();
    }
}
