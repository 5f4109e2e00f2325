package dev.vonk.functions.string;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.function.Supplier;

/// Tests of strings against LIKE patterns.
final class Matching {
    private Matching() {}

    @Scalar(
            names = "like",
            types = "string, string, const string = '\\'",
            about = "Whether the string matches a pattern in which `%` stands for any text and `_` for one character.",
            example = "'Vonk' LIKE 'V_n%' => true")
    static Expression bindLike(Binding call) {
        if (!(call.constant(2) instanceof Bytes escape) || escape.toString().length() != 1) {
            throw VonkException.analysis("INVALID_ESCAPE_CHAR", "The escape of LIKE must be one character.");
        }
        Expression pattern = Constants.tryFold(call.argument(1));
        boolean valid = pattern instanceof Literal(var _, Bytes text)
                && isValid(() ->
                        LikePattern.parse(text.toString(), escape.toString().charAt(0)));
        return call.with(call.argument(0), pattern, call.argument(2))
                .declared(SimpleType.BOOLEAN, valid ? Fails.NEVER : Fails.IN_ANY_MODE);
    }

    @Scalar(
            names = "ilike",
            types = "string, string, const string = '\\'",
            about = "LIKE, whatever the case of letters.",
            example = "'Vonk' ILIKE 'v%' => true")
    static Expression bindIlike(Binding call) {
        return call.call(
                "like", call.call("lower", call.argument(0)), call.call("lower", call.argument(1)), call.argument(2));
    }

    @Scalar(names = "like", types = "string, const string, const string -> boolean")
    static boolean like(LikePattern pattern, Text text) {
        return pattern.matches(text);
    }

    /// A pattern that comes from a column is read again only when it changes.
    static final class LikePatterns {
        private final LastRead<LikePattern> last;

        LikePatterns(Site site) {
            char escape = site.constant(2).toString().charAt(0);
            last = new LastRead<>(pattern -> LikePattern.parse(pattern, escape));
        }
    }

    @Scalar(names = "like", types = "string, string, const string -> boolean", fails = Fails.IN_ANY_MODE)
    static boolean likeColumn(LikePatterns patterns, Text text, Text pattern) {
        return patterns.last.of(pattern).matches(text);
    }

    /// A bad pattern is an error only once a row reaches it.
    private static boolean isValid(Supplier<Object> reading) {
        try {
            var _ = reading.get();
            return true;
        } catch (VonkException _) {
            return false;
        }
    }
}
