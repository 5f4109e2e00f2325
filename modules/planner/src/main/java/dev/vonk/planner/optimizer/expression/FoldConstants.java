package dev.vonk.planner.optimizer.expression;

import dev.vonk.data.error.VonkException;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import java.util.Set;

/// Computes a call on literals once, with the code that would compute it for each row. A call that fails stays as it
/// is, because no row may ever reach it.
final class FoldConstants implements ExpressionRule {
    /// These make long arrays from little. As literals those would be boxed, and copied into each task.
    private static final Set<String> GROWING = Set.of("sequence", "repeat_element");

    @Override
    public Expression rewrite(Expression expression) {
        boolean foldable = expression instanceof InList
                || (expression instanceof Call call
                        && !call.traits().isVolatile()
                        && call.code() == null
                        && !GROWING.contains(call.function()));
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
