package dev.vonk.functions.datetime;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/// Checks and conversions of arguments that the binders of this package share.
final class Arguments {
    private Arguments() {}

    /// For a parameter to which Spark casts nothing but NULL.
    static void require(Binding call, int position, Predicate<DataType> suits, String wanted) {
        if (call.type(position) != SimpleType.NULL && !suits.test(call.type(position))) {
            throw call.unexpectedType(position, wanted);
        }
    }

    /// The call under another name, with its seconds as a decimal whose unscaled value counts microseconds.
    static Binding withSeconds(Binding call, String name, int position, int precision) {
        require(call, position, type -> type.isNumeric() || type instanceof StringType, "a number of seconds");
        List<Expression> arguments = new ArrayList<>(call.arguments().subList(0, position));
        arguments.add(call.cast(call.argument(position), new DecimalType(precision, 6)));
        return new Binding(name, arguments, call.mode());
    }

    /// `try_` for a call that has this prefix, and otherwise nothing.
    static String tryPrefix(Binding call) {
        return call.name().startsWith("try_") ? "try_" : "";
    }

    /// Spark calls some results nullable whatever their arguments are.
    static Expression nullable(Expression result) {
        return result instanceof Call call ? Binding.withNullable(call, true) : result;
    }

    /// A call whose one way to fail is a bad string at `position`. If that is a constant, `check` tries it now,
    /// and the call cannot fail.
    static Call checkingConstant(Binding call, int position, DataType type, Consumer<String> check) {
        if (Constants.tryFold(call.argument(position)) instanceof Literal(var _, Bytes text)) {
            try {
                check.accept(text.toString());
                return call.declared(type, Fails.NEVER);
            } catch (VonkException _) {
                // It fails when a row reaches it.
            }
        }
        return call.declared(type, Fails.IN_ANY_MODE);
    }
}
