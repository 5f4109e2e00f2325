package dev.vonk.planner.analyzer;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import org.jspecify.annotations.Nullable;

/// Values that are worked out during analysis.
final class Constants {
    private Constants() {}

    static Literal string(String text) {
        return new Literal(StringType.STRING, Bytes.of(text));
    }

    /// Whether `expression` has one value, which is the same whenever the query runs.
    static boolean isFoldable(Expression expression) {
        return isSameForAllRows(expression) && !QueryTime.isReadBy(expression);
    }

    static boolean isSameForAllRows(Expression expression) {
        return !Expressions.isVolatile(expression)
                && !Expressions.hasSubquery(expression)
                && Expressions.columns(expression).isEmpty();
    }

    static @Nullable Object fold(Expression expression) {
        return expression instanceof Literal literal ? literal.value() : Evaluator.constant(expression);
    }
}
