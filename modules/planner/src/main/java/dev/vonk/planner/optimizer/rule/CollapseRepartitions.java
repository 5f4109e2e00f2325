package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.optimizer.Rule;

/// A shuffle decides every partition anew, so one just below it is wasted. Spark drops the same ones.
public final class CollapseRepartitions implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return switch (node) {
            case Repartition outer
            when outer.input() instanceof Repartition inner && !PlanProperties.isVolatile(outer) ->
                outer.with(inner.input(), outer.keys());
            case Coalesce(Coalesce inner, int partitions) ->
                new Coalesce(inner.input(), Math.min(partitions, inner.partitions()));
            default -> node;
        };
    }
}
