package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;

/// What cannot be null needs no test for it.
final class RemoveNullTests implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        if (!(expression instanceof Call call)) {
            return expression;
        }
        return switch (call.function()) {
            case Call.IS_NULL -> call.argument(0).nullable() ? call : Literal.FALSE;
            case Call.IS_NOT_NULL -> call.argument(0).nullable() ? call : Literal.TRUE;
            default -> call;
        };
    }
}
