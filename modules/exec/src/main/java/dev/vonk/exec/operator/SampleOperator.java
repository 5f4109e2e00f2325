package dev.vonk.exec.operator;

import dev.vonk.data.vector.Batch;
import dev.vonk.plan.physical.PhysicalPlan.Sample;
import java.util.SplittableRandom;

/// Keeps one row in `step` on average. The gaps vary, so that data with a period does not look constant.
public final class SampleOperator extends Transform {
    private final int step;
    private final SplittableRandom gaps;
    private long nextRow;

    public SampleOperator(Sample plan, TaskContext context, Operator next) {
        super(context, next);
        step = plan.step();
        gaps = new SplittableRandom(context.partition());
    }

    @Override
    public void push(Batch batch) {
        int[] rows = scratch.ints(batch.size());
        int count = 0;
        for (; nextRow < batch.size(); nextRow += gaps.nextLong(1, 2L * step)) {
            rows[count++] = (int) nextRow;
        }
        nextRow -= batch.size();
        emit(batch.take(rows, count, scratch));
    }
}
