package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Expression;

/// One named rewrite of an expression whose operands are simplified already. The result has the same type and value.
public interface ExpressionRule {
    /// Returns `expression` itself where the rule does not apply.
    Expression rewrite(Expression expression);
}
