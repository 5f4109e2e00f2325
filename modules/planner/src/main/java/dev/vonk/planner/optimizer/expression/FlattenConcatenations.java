package dev.vonk.planner.optimizer.expression;

import dev.vonk.data.type.StringType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import java.util.ArrayList;
import java.util.List;

/// `a || b || c` is one call, which copies each string once.
final class FlattenConcatenations implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        if (!isConcatenation(expression)
                || Expressions.children(expression).stream().noneMatch(FlattenConcatenations::isConcatenation)) {
            return expression;
        }
        List<Expression> parts = new ArrayList<>();
        for (Expression part : Expressions.children(expression)) {
            parts.addAll(isConcatenation(part) ? Expressions.children(part) : List.of(part));
        }
        return ((Call) expression).withArguments(List.copyOf(parts));
    }

    private static boolean isConcatenation(Expression expression) {
        return expression instanceof Call call
                && call.function().equals("concat")
                && call.type().equals(StringType.STRING)
                && !call.arguments().isEmpty();
    }
}
