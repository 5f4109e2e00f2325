package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Hinted;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.optimizer.Rule;

/// Removes a sort whose order nothing can observe: one under another sort, a join, or an aggregation that
/// does not depend on order. Spark removes the same ones.
public final class RemoveNeedlessSorts implements Rule {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return remove(plan, true);
    }

    private LogicalPlan remove(LogicalPlan plan, boolean orderMatters) {
        if (plan instanceof Sort sort && !orderMatters) {
            return remove(sort.input(), false);
        }
        boolean inputOrderMatters = switch (plan) {
            case Project _, Filter _, Union _, Hinted _ -> orderMatters || PlanProperties.isVolatile(plan);
            case Sort sort -> !sort.global() || PlanProperties.isVolatile(plan);
            case Join _ -> PlanProperties.isVolatile(plan);
            case Aggregate aggregate ->
                aggregate.measures().stream().anyMatch(each -> dependsOnOrder(each.call()))
                        || PlanProperties.isVolatile(plan);
            default -> true;
        };
        return Plans.mapInputs(plan, input -> remove(input, inputOrderMatters));
    }

    /// Floating-point sums round differently in another order.
    private static boolean dependsOnOrder(AggregateCall call) {
        return call.orderSensitive() || call.type().isFloating();
    }
}
