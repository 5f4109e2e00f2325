package dev.vonk.planner.optimizer.join;

import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinHint;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import java.util.List;

/// Makes a cross join with a side that has exactly one row a scalar subquery, which is a SINGLE join with no
/// condition. That side's values are then projected onto the other side's batches as constants, and no pair of rows is
/// ever made.
public final class OneRowSidesToScalars implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Join join)
                || join.kind() != JoinKind.INNER
                || !join.hint().equals(JoinHint.NONE)) {
            return node;
        }
        boolean rightIsScalar = PlanProperties.isScalar(join.right());
        if (!rightIsScalar && !PlanProperties.isScalar(join.left())) {
            return node;
        }
        List<Expression> conjuncts = Expressions.conjuncts(join.condition());
        // An equality is better kept as a key, which filters the other side's scan.
        if (conjuncts.stream()
                .anyMatch(each -> Predicates.joinKey(each, join.left().output()::contains) != null)) {
            return node;
        }
        Join scalar = rightIsScalar
                ? new Join(JoinKind.SINGLE, join.left(), join.right(), Literal.TRUE)
                : new Join(JoinKind.SINGLE, join.right(), join.left(), Literal.TRUE);
        return Projections.select(Predicates.filter(scalar, conjuncts), join.output());
    }
}
