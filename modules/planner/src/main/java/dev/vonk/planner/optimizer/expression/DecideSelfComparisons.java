package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.planner.algebra.Predicates;

/// Every value but null equals itself, in Spark's order NaN too.
final class DecideSelfComparisons implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        Predicates.Comparison comparison = Predicates.Comparison.of(expression);
        if (comparison == null
                || !(comparison.value() instanceof Column column)
                || !column.equals(comparison.other())) {
            return expression;
        }
        if (column.nullable() && !comparison.operator().equals(Call.EQUAL_NULL_SAFE)) {
            return expression;
        }
        return comparison.operator().contains("=") ? Literal.TRUE : Literal.FALSE;
    }
}
