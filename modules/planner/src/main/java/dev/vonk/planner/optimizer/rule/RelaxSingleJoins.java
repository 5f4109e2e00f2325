package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.optimizer.Rule;

/// Makes a SINGLE join a LEFT one where no row can have two matches, so that either side may be built. One with no
/// condition stays: its one row is the side to build, and the left side then keeps its order, as in Spark.
public final class RelaxSingleJoins implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return node instanceof Join join
                        && join.kind() == JoinKind.SINGLE
                        && !join.condition().equals(Literal.TRUE)
                        && PlanProperties.matchesAtMostOnce(join)
                ? join.withKind(JoinKind.LEFT)
                : node;
    }
}
