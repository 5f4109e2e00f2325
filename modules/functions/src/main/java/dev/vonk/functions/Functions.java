package dev.vonk.functions;

import dev.vonk.data.type.DataType;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Registry;
import dev.vonk.functions.nested.Extraction;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import java.util.List;
import java.util.Set;
/// The built-in scalar functions and operators, by their lower-case names.

public final class Functions {
    private Functions() {}

    public static Set<String> names() {
        return Registry.names();
    }

    public static boolean exists(String name) {
        return Registry.exists(name);
    }

    /// Checks the arguments, casts them as Spark would, and returns the typed call. A function may also turn into
    /// other expressions: `and`, `or`, `in`, `between`, `if`, `coalesce`, `nvl` and `when` (condition, result,
    /// ..., else) do.
    public static Expression bind(String name, List<Expression> arguments, Mode mode) {
        return new Binding(name, arguments, mode).bind();
    }

    /// `CAST`. Returns `value` itself if it has the type already, and fails if Spark does not allow the cast.
    public static Expression cast(Expression value, DataType type, Mode mode) {
        return CastRules.bind(value, type, mode, false);
    }

    /// A cast that the user wrote. Its result is no literal, which beside a decimal would count only its own
    /// digits.
    public static Expression writtenCast(Expression value, DataType type, Mode mode) {
        Expression cast = cast(value, type, mode);
        return type.isIntegral() && cast instanceof Expression.Literal(var _, Object number) && number != null
                ? new Expression.Coalesce(List.of(cast))
                : cast;
    }

    public static Expression tryCast(Expression value, DataType type, Mode mode) {
        return CastRules.bind(value, type, mode, true);
    }

    /// `base[key]` or `base.key`, for a struct, an array or a map.
    public static Expression extract(Expression base, Expression key, boolean caseSensitive, Mode mode) {
        return Extraction.bind(base, key, caseSensitive, mode);
    }
}
