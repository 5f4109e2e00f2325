package dev.vonk.planner.optimizer.expression;

import dev.vonk.data.error.VonkException;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;

/// Computes a call on literals once, with the code that would compute it for each row. A call that fails stays as it
/// is, because no row may ever reach it.
final class FoldConstants implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        boolean foldable = expression instanceof InList
                || (expression instanceof Call call && !call.traits().isVolatile());
        if (!foldable) {
            return expression;
        }
        for (Expression operand : Expressions.children(expression)) {
            if (!(operand instanceof Literal)) {
                return expression;
            }
        }
        try {
            return new Literal(expression.type(), Evaluator.constant(expression));
        } catch (VonkException _) {
            return expression;
        }
    }
}
