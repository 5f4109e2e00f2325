package dev.vonk.functions.declare;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expressions;

/// Works out expressions that read no column, for binders that need their values.
public final class Constants {
    private Constants() {}

    public static boolean isFoldable(Expression expression) {
        if (expression instanceof Column
                || expression instanceof Input
                || expression instanceof Subquery
                || expression instanceof Lambda
                || (expression instanceof Call call && call.traits().isVolatile())) {
            return false;
        }
        for (Expression child : Expressions.children(expression)) {
            if (!isFoldable(child)) {
                return false;
            }
        }
        return true;
    }

    public static Literal fold(Expression expression) {
        return new Literal(expression.type(), Evaluator.constant(expression));
    }

    /// A literal if there can be one. An expression that fails stays, as no row may ever reach it.
    public static Expression tryFold(Expression expression) {
        try {
            return isFoldable(expression) ? fold(expression) : expression;
        } catch (VonkException _) {
            return expression;
        }
    }

    public static Literal integer(long value) {
        return new Literal(SimpleType.INT, value);
    }

    public static Literal string(String value) {
        return new Literal(StringType.STRING, Bytes.of(value));
    }
}
