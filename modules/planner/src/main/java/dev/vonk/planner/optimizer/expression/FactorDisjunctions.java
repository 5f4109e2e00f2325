package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.planner.algebra.Predicates;
import java.util.ArrayList;
import java.util.List;

/// `(a AND b) OR (a AND c)` becomes `a AND (b OR c)`, so that `a` can be a join key or reach a scan. The law holds
/// with nulls. `a` now sees every row, so it must be one that cannot fail.
final class FactorDisjunctions implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        if (!(expression instanceof Or(List<Expression> terms))) {
            return expression;
        }
        List<List<Expression>> branches =
                terms.stream().map(Expressions::conjuncts).toList();
        List<Expression> common = new ArrayList<>(branches.getFirst());
        branches.forEach(common::retainAll);
        common.removeIf(term -> !Predicates.isHarmless(term));
        if (common.isEmpty()) {
            return expression;
        }
        List<Expression> rest = branches.stream()
                .map(branch -> Expressions.and(
                        branch.stream().filter(term -> !common.contains(term)).toList()))
                .toList();
        common.add(Predicates.or(rest));
        return Expressions.and(common);
    }
}
