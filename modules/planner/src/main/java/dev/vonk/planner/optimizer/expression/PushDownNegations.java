package dev.vonk.planner.optimizer.expression;

import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.planner.algebra.Predicates;
import java.util.Map;

/// Moves NOT inwards until it vanishes, which exposes conjuncts and ranges. De Morgan's laws hold with nulls, and
/// `NOT (a < b)` is `a >= b` because Spark's order is total, NaN included.
public final class PushDownNegations implements ExpressionRule {
    private static final Map<String, String> OPPOSITES = Map.of(
            Call.LESS, Call.GREATER_OR_EQUAL,
            Call.LESS_OR_EQUAL, Call.GREATER,
            Call.GREATER, Call.LESS_OR_EQUAL,
            Call.GREATER_OR_EQUAL, Call.LESS,
            Call.IS_NULL, Call.IS_NOT_NULL,
            Call.IS_NOT_NULL, Call.IS_NULL);

    @Override
    public Expression rewrite(Expression expression) {
        return switch (Predicates.argumentOf(Call.NOT, expression)) {
            case And(var terms) -> new Or(Expressions.mapAll(terms, Predicates::not));
            case Or(var terms) -> new And(Expressions.mapAll(terms, Predicates::not));
            case Call call when call.function().equals(Call.NOT) -> call.argument(0);
            case Call call -> {
                String opposite = OPPOSITES.get(call.function());
                yield opposite == null ? expression : Functions.bind(opposite, call.arguments(), call.mode());
            }
            case null, default -> expression;
        };
    }
}
