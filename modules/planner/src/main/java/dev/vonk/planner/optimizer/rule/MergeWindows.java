package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import java.util.Set;
import java.util.stream.Stream;

/// Windows with the same keys sort their rows alike, so one operator can compute both, unless the upper reads a result
/// of the lower.
public final class MergeWindows implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof Window upper
                && upper.input() instanceof Project between
                && between.input() instanceof Window
                && Projections.onlyRenames(between)) {
            LogicalPlan lowered = Plans.mapExpressions(
                    upper.with(between.input(), upper.measures()),
                    each -> Expressions.substitute(each, Projections.definitions(between)));
            LogicalPlan merged = rewrite(lowered);
            return merged == lowered
                    ? node
                    : Projections.passing(
                            new Project(merged, between.assignments()),
                            upper.measures().stream()
                                    .map(each -> Assignment.identity(each.column()))
                                    .toList());
        }
        if (!(node instanceof Window upper)
                || !(upper.input() instanceof Window lower)
                || !upper.partitionBy().equals(lower.partitionBy())
                || !upper.orderBy().equals(lower.orderBy())
                || PlanProperties.isVolatile(upper)
                || !Set.copyOf(lower.input().output())
                        .containsAll(Expressions.columns(Expressions.and(Plans.expressions(upper))))) {
            return node;
        }
        return lower.with(
                lower.input(),
                Stream.concat(lower.measures().stream(), upper.measures().stream())
                        .toList());
    }
}
