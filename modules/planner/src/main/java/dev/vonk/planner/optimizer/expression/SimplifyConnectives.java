package dev.vonk.planner.optimizer.expression;

import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.planner.algebra.Predicates;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// Flattens AND and OR, and drops terms that are neutral or repeated. One term that decides the result replaces them
/// all. These laws hold with nulls too, and the remaining terms keep their order.
final class SimplifyConnectives implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        return switch (expression) {
            case And _ -> simplify(expression, Literal.TRUE, Literal.FALSE, Expressions::and);
            case Or _ -> simplify(expression, Literal.FALSE, Literal.TRUE, Predicates::or);
            default -> expression;
        };
    }

    private static Expression simplify(
            Expression connective, Literal neutral, Literal deciding, Function<List<Expression>, Expression> connect) {
        List<Expression> before = Expressions.children(connective);
        List<Expression> terms = new ArrayList<>();
        for (Expression term : before) {
            if (term.equals(deciding)) {
                return deciding;
            } else if (term.getClass() == connective.getClass()) {
                terms.addAll(Expressions.children(term));
            } else if (!term.equals(neutral)) {
                terms.add(term);
            }
        }
        List<Expression> after = Predicates.withoutRepeats(terms);
        if (after.size() > 1 && after.stream().allMatch(Literal.class::isInstance)) {
            return new Literal(SimpleType.BOOLEAN, null);
        }
        return after.size() > 1 && after.equals(before) ? connective : connect.apply(after);
    }
}
