package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.optimizer.Rule;
import java.util.List;

/// Applies the [ExpressionRule]s to every expression, from the leaves up, until none applies.
public final class SimplifyExpressions implements Rule.Local {
    private static final List<ExpressionRule> RULES = List.of(
            new FoldConstants(),
            new PropagateNulls(),
            new SimplifyConnectives(),
            new PushDownNegations(),
            new SimplifyConditionals(),
            new UnwrapCasts(),
            new FactorDisjunctions(),
            new MergeEqualitiesIntoLists());

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return Plans.mapExpressions(node, SimplifyExpressions::simplify);
    }

    public static Expression simplify(Expression expression) {
        if (expression instanceof Column || expression instanceof Literal) {
            return expression;
        }
        Expression current = Expressions.mapChildren(expression, SimplifyExpressions::simplify);
        for (ExpressionRule rule : RULES) {
            Expression rewritten = rule.rewrite(current);
            if (rewritten != current) {
                return simplify(rewritten);
            }
        }
        return current;
    }
}
