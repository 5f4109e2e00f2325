package dev.vonk.planner.analyzer;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.syntax.Expr;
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
                && !Expressions.contains(expression, node -> node instanceof Subquery)
                && Expressions.columns(expression).isEmpty();
    }

    static @Nullable Object fold(Expression expression) {
        return expression instanceof Literal literal ? literal.value() : Evaluator.constant(expression);
    }

    /// Text that is not valid is an error whether or not ANSI mode is on.
    static Literal typedLiteral(Expr.TypedLiteral literal, Mode mode) {
        Expression cast = Functions.cast(string(literal.text()), literal.type(), new Mode(true, mode.timeZone()));
        try {
            return new Literal(literal.type(), fold(cast));
        } catch (VonkException e) {
            throw new VonkException(
                    VonkException.Kind.PARSE,
                    "INVALID_TYPED_LITERAL",
                    "'" + literal.text() + "' is not a valid " + literal.type().sql() + ".",
                    e);
        }
    }
}
