package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.datetime.Now;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.syntax.Expr;

/// `DATE '2024-01-01'` and its kin.
final class TypedLiterals {
    private TypedLiterals() {}

    /// Text that is not valid is an error whether or not ANSI mode is on. Words such as `today` go by [QueryTime].
    static Expression resolve(Expr.TypedLiteral literal, Mode sessionMode) {
        Mode mode = new Mode(true, sessionMode.timeZone());
        DataType type = literal.type();
        Expression special = Types.isDateTime(type) ? Now.named(literal.text(), type, mode) : null;
        if (special != null) {
            return special;
        }
        try {
            return new Literal(type, Constants.fold(Functions.cast(Constants.string(literal.text()), type, mode)));
        } catch (VonkException e) {
            throw new VonkException(
                    VonkException.Kind.PARSE,
                    "INVALID_TYPED_LITERAL",
                    "'" + literal.text() + "' is not a valid " + type.sql() + ".",
                    e);
        }
    }
}
