package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.When;
import dev.vonk.planner.algebra.Predicates;
import java.util.List;

/// `CASE WHEN c THEN true ELSE false END` is `c`, unless that can be null.
final class ConditionalsToConditions implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        if (!(expression instanceof Case(List<When> branches, Literal otherwise))
                || branches.size() != 1
                || branches.getFirst().condition().nullable()
                || !(otherwise.value() instanceof Boolean whenFalse)
                || !branches.getFirst().result().equals(whenFalse ? Literal.FALSE : Literal.TRUE)) {
            return expression;
        }
        Expression condition = branches.getFirst().condition();
        return whenFalse ? Predicates.not(condition) : condition;
    }
}
