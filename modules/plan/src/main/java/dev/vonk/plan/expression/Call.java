package dev.vonk.plan.expression;

import dev.vonk.data.PythonFunction;
import dev.vonk.data.UserCode;
import dev.vonk.data.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A built-in function, an operator or a cast. This is plain data: the evaluator finds the code from the name, the
/// types and the mode. The optimizer and the scan recognise the names that are constants here. Only a user's
/// function carries its `code`.
public record Call(
        String function,
        List<Expression> arguments,
        DataType type,
        boolean nullable,
        Traits traits,
        Mode mode,
        @Nullable UserCode code)
        implements Expression {
    public static final String CAST = "cast";
    public static final String NOT = "not";
    /// A struct, then the position of a member.
    public static final String GET_FIELD = "get_field";
    /// The same for each struct of an array.
    public static final String GET_FIELDS = "get_fields";

    public static final String IS_NULL = "isnull";
    public static final String IS_NOT_NULL = "isnotnull";
    /// Some values, then a [Expression.Lambda] that reads nothing but its parameters, and is run over those
    /// values.
    public static final String LET = "let";

    /// The six comparisons take two arguments of one type, except that two decimals may differ in precision.
    public static final String EQUAL = "=";

    public static final String EQUAL_NULL_SAFE = "<=>";
    public static final String LESS = "<";
    public static final String LESS_OR_EQUAL = "<=";
    public static final String GREATER = ">";
    public static final String GREATER_OR_EQUAL = ">=";

    public Call(
            String function, List<Expression> arguments, DataType type, boolean nullable, Traits traits, Mode mode) {
        this(function, arguments, type, nullable, traits, mode, null);
    }

    public static Call ofUser(String name, UserCode code, List<Expression> arguments) {
        boolean isVolatile = code instanceof PythonFunction python && !python.deterministic();
        return new Call(name, arguments, code.type(), true, new Traits(true, isVolatile, false), Mode.NEUTRAL, code);
    }

    /// @param canFail whether some row could make it throw. Only calls that cannot may see rows that were not
    ///     asked for.
    /// @param isVolatile whether equal arguments can give different results, as with `rand`
    /// @param strict whether a null argument always gives a null result
    public record Traits(boolean canFail, boolean isVolatile, boolean strict) {}

    public Expression argument(int position) {
        return arguments.get(position);
    }

    /// The same call on other arguments of the same types.
    public Call withArguments(List<Expression> replaced) {
        boolean mayBeNull = nullable || (traits.strict() && replaced.stream().anyMatch(Expression::nullable));
        return new Call(function, replaced, type, mayBeNull, traits, mode, code);
    }
}
