package dev.vonk.exec.window;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.operator.TaskContext;
import java.util.List;

/// Hands ranges of rows, each to a group of its own, to an accumulator in full batches.
record RangeFeeder(RowSource source, Target target, TaskContext context) {
    /// An accumulator's `add` or `merge`.
    interface Target {
        void accept(int[] groups, int rows, List<Vector> vectors, Scratch scratch);
    }

    /// Feeds the rows `starts[group]..ends[group]` to each group below `groups`.
    void feed(int[] starts, int[] ends, int groups) {
        Scratch scratch = context.scratch();
        long mark = scratch.mark();
        int capacity = context.batchSize();
        int[] groupOfRow = scratch.ints(capacity);
        int[] rows = scratch.ints(capacity);
        int count = 0;
        for (int group = 0; group < groups; group++) {
            for (int row = starts[group], end = ends[group]; row < end; row++) {
                groupOfRow[count] = group;
                rows[count++] = row;
                if (count == capacity) {
                    flush(groupOfRow, rows, count);
                    count = 0;
                }
            }
        }
        if (count > 0) {
            flush(groupOfRow, rows, count);
        }
        scratch.release(mark);
    }

    private void flush(int[] groups, int[] rows, int count) {
        context.checkCancelled();
        Scratch scratch = context.scratch();
        long mark = scratch.mark();
        target.accept(groups, count, source.take(rows, count, scratch).columns(), scratch);
        scratch.release(mark);
    }
}
