package dev.vonk.exec.operator;

import dev.vonk.data.vector.Batch;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.physical.PhysicalPlan.Project;

public final class ProjectOperator extends Transform {
    private final Evaluator.Projection projection;

    public ProjectOperator(Project plan, TaskContext context, Operator next) {
        super(context, next);
        projection = Evaluator.ofAll(plan.expressions(), context.partition());
    }

    @Override
    public void push(Batch batch) {
        emit(projection.evaluate(batch, scratch));
    }
}
