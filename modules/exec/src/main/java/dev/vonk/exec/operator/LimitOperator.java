package dev.vonk.exec.operator;

import dev.vonk.data.vector.Batch;
import dev.vonk.plan.physical.PhysicalPlan.Limit;

public final class LimitOperator extends Transform {
    private long toSkip;
    private long toKeep;

    public LimitOperator(Limit plan, TaskContext context, Operator next) {
        this(plan.offset(), plan.count(), context, next);
    }

    public LimitOperator(long offset, long count, TaskContext context, Operator next) {
        super(context, next);
        toSkip = offset;
        toKeep = count;
    }

    @Override
    public void push(Batch batch) {
        int skipped = (int) Math.min(toSkip, batch.size());
        int kept = (int) Math.min(toKeep, batch.size() - skipped);
        toSkip -= skipped;
        toKeep -= kept;
        emit(batch.slice(skipped, kept, scratch));
    }

    @Override
    public boolean wantsMore() {
        return toKeep > 0 && super.wantsMore();
    }
}
