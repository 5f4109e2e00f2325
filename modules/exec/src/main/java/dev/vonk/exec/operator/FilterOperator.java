package dev.vonk.exec.operator;

import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.physical.PhysicalPlan.Filter;

public final class FilterOperator extends Transform {
    private final Evaluator condition;

    public FilterOperator(Filter plan, TaskContext context, Operator next) {
        super(context, next);
        condition = Evaluator.of(plan.condition(), context.partition());
    }

    @Override
    public void push(Batch batch) {
        emit(batch.take(condition.select(batch, Selection.all(batch.size()), scratch), scratch));
    }
}
