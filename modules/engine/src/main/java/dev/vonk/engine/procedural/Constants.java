package dev.vonk.engine.procedural;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.syntax.Expr;
import java.util.function.Supplier;

/// Expressions that are worked out on the spot, with no query.
final class Constants {
    private Constants() {}

    /// @param otherwise the error for an expression that holds a subquery or an aggregate
    static Expression resolve(Expr expr, SessionCatalog catalog, Supplier<VonkException> otherwise) {
        Expression value = DefaultValues.resolve(expr, catalog, catalog.settings());
        if (!needsNoQuery(value)) {
            throw otherwise.get();
        }
        return value;
    }

    static boolean needsNoQuery(Expression value) {
        return !Expressions.hasSubquery(value) && Expressions.columns(value).isEmpty();
    }

    static Expr.Literal unresolved(Literal value) {
        return new Expr.Literal(value.type(), value.value());
    }
}
