package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;

/// A strict call on a null is null whatever its other arguments are.
final class PropagateNulls implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        if (!(expression instanceof Call call)) {
            return expression;
        }
        if (call.traits().strict()
                && call.arguments().stream().anyMatch(each -> each instanceof Literal && each.nullable())) {
            return new Literal(call.type(), null);
        }
        return call;
    }
}
