package dev.vonk.exec.operator;

import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.physical.PhysicalPlan.Expand;
import java.util.List;

/// Makes several rows of each, for grouping sets and UNPIVOT.
public final class ExpandOperator extends Transform {
    private final Expand plan;
    private final List<Evaluator.Projection> projections;

    public ExpandOperator(Expand plan, TaskContext context, Operator next) {
        super(context, next);
        this.plan = plan;
        projections = plan.projections().stream()
                .map(values -> Evaluator.ofAll(values, context.partition()))
                .toList();
    }

    @Override
    public void push(Batch batch) {
        if (plan.ordered()) {
            emitAll(
                    batch.size(),
                    Math.max(1, context.batchSize() / projections.size()),
                    (from, count) -> interleaved(batch.slice(from, count, scratch)));
        } else {
            // Whole columns are passed on, so nothing is copied.
            emitAll(projections.size(), 1, (index, _) -> projections.get(index).evaluate(batch, scratch));
        }
    }

    private Batch interleaved(Batch rows) {
        int copies = projections.size();
        int size = rows.size() * copies;
        BatchBuilder all = new BatchBuilder(plan.types(), size);
        projections.forEach(projection -> all.append(projection.evaluate(rows, scratch)));
        int[] order = scratch.ints(size);
        for (int i = 0; i < size; i++) {
            order[i] = i % copies * rows.size() + i / copies;
        }
        return all.build().take(order, size, scratch);
    }
}
