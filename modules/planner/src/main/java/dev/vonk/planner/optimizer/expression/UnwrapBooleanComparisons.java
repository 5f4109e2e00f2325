package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.planner.algebra.Predicates;

/// `b = true` is `b` and `b = false` is `NOT b`, with nulls too.
final class UnwrapBooleanComparisons implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        Predicates.Comparison comparison = Predicates.Comparison.withLiteral(expression);
        if (comparison == null
                || !comparison.operator().equals(Call.EQUAL)
                || !(((Literal) comparison.other()).value() instanceof Boolean truth)) {
            return expression;
        }
        return truth ? comparison.value() : Predicates.not(comparison.value());
    }
}
