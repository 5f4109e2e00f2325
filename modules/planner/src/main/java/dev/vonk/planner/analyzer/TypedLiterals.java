package dev.vonk.planner.analyzer;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.syntax.Expr;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// `DATE '2024-01-01'` and its kin.
final class TypedLiterals {
    private static final Map<String, Long> DAYS_FROM_TODAY = Map.of("yesterday", -1L, "today", 0L, "tomorrow", 1L);

    private TypedLiterals() {}

    /// Text that is not valid is an error whether or not ANSI mode is on. Words such as `today` go by [QueryTime].
    static Expression resolve(Expr.TypedLiteral literal, Mode sessionMode) {
        Mode mode = new Mode(true, sessionMode.timeZone());
        DataType type = literal.type();
        String word = literal.text().strip().toLowerCase(Locale.ROOT);
        if (type == SimpleType.DATE || type == SimpleType.TIMESTAMP || type == SimpleType.TIMESTAMP_NTZ) {
            Long days = DAYS_FROM_TODAY.get(word);
            if (days != null) {
                List<Expression> terms =
                        List.of(QueryTime.bind("current_date", List.of(), mode), new Literal(SimpleType.INT, days));
                return Functions.cast(Functions.bind("+", terms, mode), type, mode);
            }
            if (word.equals("now")) {
                return Functions.cast(QueryTime.bind("now", List.of(), mode), type, mode);
            }
            if (word.equals("epoch")) {
                return new Literal(type, 0L);
            }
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
