package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.planner.algebra.Predicates;
import java.util.List;

/// An item that repeats changes nothing, and `a IN (x)` is `a = x`, which can be a join key.
final class ShortenLists implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        if (!(expression instanceof InList(Expression value, List<Expression> items))) {
            return expression;
        }
        List<Expression> distinct = Predicates.withoutRepeats(items);
        if (distinct.size() == 1 && Predicates.equalMeansIdentical(value.type())) {
            return Predicates.compare(Call.EQUAL, value, distinct.getFirst());
        }
        return distinct.size() == items.size() ? expression : new InList(value, distinct);
    }
}
