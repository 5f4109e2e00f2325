package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import java.util.Set;

/// These functions leave their own results as they are.
final class RemoveRepeatedCalls implements ExpressionRule {
    private static final Set<String> IDEMPOTENT = Set.of("upper", "lower", "abs");

    @Override
    public Expression rewrite(Expression expression) {
        return expression instanceof Call outer
                        && IDEMPOTENT.contains(outer.function())
                        && outer.argument(0) instanceof Call inner
                        && inner.function().equals(outer.function())
                        && inner.mode().equals(outer.mode())
                        && inner.type().equals(outer.type())
                ? inner
                : expression;
    }
}
