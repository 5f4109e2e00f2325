package dev.vonk.functions.aggregate;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import java.util.List;

/// One use of an aggregate function, with the checks and casts that binders share.
///
/// @param writtenName the alias that the user wrote, for messages
public record Binding(String function, String writtenName, List<Expression> arguments, Mode mode) {
    void expectArguments(int least, int most) {
        if (arguments.size() < least || arguments.size() > most) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    "`" + writtenName + "` takes " + (least == most ? least : least + " to " + most)
                            + (most == 1 ? " argument" : " arguments") + ", not " + arguments.size() + ".");
        }
    }

    Expression only() {
        expectArguments(1, 1);
        return arguments.getFirst();
    }

    /// The only argument as a number of its own type. A string or an untyped null becomes a double.
    Expression number() {
        Expression value = only();
        if (value.type() instanceof StringType || value.type() == SimpleType.NULL) {
            return Functions.cast(value, SimpleType.DOUBLE, mode);
        }
        if (!value.type().isNumeric()) {
            throw wrongType(0, "a number");
        }
        return value;
    }

    Expression numberOrInterval() {
        return only().type() instanceof IntervalType ? only() : number();
    }

    /// The only argument as a boolean. A string is read as one in ANSI mode alone.
    Expression truth() {
        DataType type = only().type();
        if (type == SimpleType.NULL || (type instanceof StringType && mode.ansi())) {
            return Functions.cast(only(), SimpleType.BOOLEAN, mode);
        }
        if (type != SimpleType.BOOLEAN) {
            throw wrongType(0, "a boolean");
        }
        return only();
    }

    Expression orderable() {
        if (!isOrderable(only().type())) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.INVALID_ORDERING_TYPE",
                    "`" + writtenName + "` needs values that have an order, and "
                            + only().type().sql() + " has none.");
        }
        return only();
    }

    /// The value of an argument that must be a constant boolean.
    boolean flag(int position) {
        Expression flag = arguments.get(position);
        if (flag.type() != SimpleType.BOOLEAN) {
            throw wrongType(position, "a boolean");
        }
        if (!(flag instanceof Expression.Literal(DataType _, Boolean value))) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.NON_FOLDABLE_INPUT",
                    "Argument " + (position + 1) + " of `" + writtenName + "` must be TRUE or FALSE, written out.");
        }
        return value;
    }

    /// A call that gives null for a group with no values, and for which the order of rows does not matter.
    AggregateCall call(Expression argument, DataType type) {
        return call(List.of(argument), type, true, false);
    }

    AggregateCall call(List<Expression> bound, DataType type, boolean nullable, boolean orderSensitive) {
        return new AggregateCall(function, bound, false, null, type, nullable, orderSensitive, mode);
    }

    private VonkException wrongType(int position, String expected) {
        return VonkException.analysis(
                "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
                "Argument " + (position + 1) + " of `" + writtenName + "` must be " + expected + ", not "
                        + arguments.get(position).type().sql() + ".");
    }

    private static boolean isOrderable(DataType type) {
        return switch (type) {
            case MapType _ -> false;
            case ArrayType array -> isOrderable(array.element());
            case StructType struct -> struct.types().stream().allMatch(Binding::isOrderable);
            default -> true;
        };
    }
}
