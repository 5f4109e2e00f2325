package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.optimizer.Rule;

/// One row is within any limit but 0, and is in any order.
public final class RemoveOrderOfOneRow implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return switch (node) {
            case Limit(var input, long offset, long count)
            when offset == 0
                    && count > 0
                    && PlanProperties.hasAtMostOneRow(input)
                    && Optimization.REMOVE_NEEDLESS_LIMITS.applies() -> input;
            case Sort sort
            when PlanProperties.hasAtMostOneRow(sort.input()) && Optimization.REMOVE_SORTS_OF_ONE_ROW.applies() ->
                sort.input();
            default -> node;
        };
    }
}
