package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.optimizer.Rule;

/// Moves a limit below projections, which keep rows one for one, so that it meets a sort or another limit. It is also
/// copied into each branch of a union and into the preserved side of a left join: the first rows of those need only
/// the first rows of their inputs.
public final class PushDownLimits implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Limit(LogicalPlan input, long offset, long count))) {
            return node;
        }
        long end = Limit.plus(offset, count);
        return switch (input) {
            case Limit lower
            when Optimization.COMBINE_LIMITS.applies() ->
                rewrite(new Limit(
                        lower.input(),
                        Limit.plus(lower.offset(), offset),
                        Math.min(count, remaining(lower.count(), offset))));
            case Project project
            when !PlanProperties.isVolatile(project) && Optimization.PUSH_LIMITS_BELOW_PROJECTIONS.applies() ->
                new Project(rewrite(new Limit(project.input(), offset, count)), project.assignments());
            case Union _
            when end != Limit.ALL && Optimization.PUSH_LIMITS_INTO_UNIONS.applies() ->
                new Limit(Plans.mapInputs(input, branch -> rewrite(new Limit(branch, 0, end))), offset, count);
            case Join join
            when end != Limit.ALL && keepsEveryLeftRow(join) && Optimization.PUSH_LIMITS_BELOW_OUTER_JOINS.applies() ->
                new Limit(
                        join.with(rewrite(new Limit(join.left(), 0, end)), join.right(), join.condition()),
                        offset,
                        count);
            default -> node;
        };
    }

    private static boolean keepsEveryLeftRow(Join join) {
        return join.kind() == JoinKind.LEFT || join.kind() == JoinKind.SINGLE || join.kind() == JoinKind.MARK;
    }

    private static long remaining(long count, long skipped) {
        return count == Limit.ALL ? count : Math.max(0, count - skipped);
    }
}
