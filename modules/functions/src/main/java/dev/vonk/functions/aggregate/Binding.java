package dev.vonk.functions.aggregate;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.SortKey;
import java.util.List;

/// One use of an aggregate function, with the checks and casts that binders share.
///
/// @param writtenName the alias that the user wrote, for messages
/// @param order the keys in WITHIN GROUP
public record Binding(
        String function,
        String writtenName,
        List<Expression> arguments,
        List<SortKey> order,
        boolean distinct,
        Mode mode) {
    public void expectArguments(int least, int most) {
        if (arguments.size() < least || arguments.size() > most) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    "`" + writtenName + "` takes " + (least == most ? least : least + " to " + most)
                            + (most == 1 ? " argument" : " arguments") + ", not " + arguments.size() + ".");
        }
    }

    public Expression only() {
        expectArguments(1, 1);
        return arguments.getFirst();
    }

    public DataType type(int position) {
        return arguments.get(position).type();
    }

    /// An argument as a number of its own type. A string or an untyped null becomes a double.
    Expression number(int position) {
        return type(position).isNumeric() ? arguments.get(position) : as(position, SimpleType.DOUBLE);
    }

    /// The only argument as something to add up. A timestamp counts as its seconds.
    Expression addend() {
        if (only().type() == SimpleType.TIMESTAMP) {
            return Functions.cast(only(), SimpleType.DOUBLE, mode);
        }
        return only().type() instanceof IntervalType ? only() : number(0);
    }

    /// An argument as `type`, if Spark casts to that unasked.
    public Expression as(int position, DataType type) {
        if (!castsUnasked(type(position), type)) {
            throw wrongType(position, type.sql());
        }
        return Functions.cast(arguments.get(position), type, mode);
    }

    private boolean castsUnasked(DataType from, DataType to) {
        if (from instanceof ArrayType source && to instanceof ArrayType target) {
            return castsUnasked(source.element(), target.element());
        } else if (from instanceof StringType) {
            return !Types.isNested(to) && (to != SimpleType.BOOLEAN || mode.ansi());
        }
        return from.equals(to)
                || from == SimpleType.NULL
                || (from.isNumeric() && to.isNumeric())
                || (to instanceof StringType && !Types.isNested(from));
    }

    /// The value of an argument that must be a constant, as `type`. It may be null.
    public Literal constant(int position, DataType type) {
        Expression value = as(position, type);
        if (!Constants.isFoldable(value)) {
            throw mismatch("NON_FOLDABLE_INPUT", position, "must be a constant");
        }
        return Constants.fold(value);
    }

    /// As [#constant], for an argument that must not be null.
    public Literal required(int position, DataType type) {
        Literal constant = constant(position, type);
        if (constant.value() == null) {
            throw mismatch("UNEXPECTED_NULL", position, "must not be NULL");
        }
        return constant;
    }

    /// The same use with other arguments.
    public Binding with(Expression... replaced) {
        return new Binding(function, writtenName, List.of(replaced), order, distinct, mode);
    }

    /// The only argument as a boolean. A string is read as one in ANSI mode alone.
    Expression truth() {
        expectArguments(1, 1);
        return as(0, SimpleType.BOOLEAN);
    }

    Expression orderable() {
        return orderable(only());
    }

    Expression orderable(Expression value) {
        if (!Types.isOrdered(value.type())) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.INVALID_ORDERING_TYPE",
                    "`" + writtenName + "` needs values that have an order, and "
                            + value.type().sql() + " has none.");
        }
        return value;
    }

    /// The one key in WITHIN GROUP.
    SortKey onlyKey() {
        if (order.isEmpty()) {
            throw withinGroup("WITHIN_GROUP_MISSING", "needs WITHIN GROUP (ORDER BY ...)");
        } else if (distinct) {
            throw withinGroup("DISTINCT_UNSUPPORTED", "takes no DISTINCT together with WITHIN GROUP");
        } else if (order.size() > 1) {
            throw withinGroup("WRONG_NUM_ORDERINGS", "takes one key in WITHIN GROUP, not " + order.size());
        }
        return order.getFirst();
    }

    VonkException withinGroup(String subCondition, String complaint) {
        return VonkException.analysis(
                "INVALID_WITHIN_GROUP_EXPRESSION." + subCondition, "`" + writtenName + "` " + complaint + ".");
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
        return call(bound, List.of(), type, nullable, orderSensitive);
    }

    public AggregateCall call(
            List<Expression> bound, List<Literal> parameters, DataType type, boolean nullable, boolean orderSensitive) {
        return new AggregateCall(function, bound, parameters, false, null, type, nullable, orderSensitive, mode);
    }

    public VonkException wrongType(int position, String expected) {
        return mismatch(
                "UNEXPECTED_INPUT_TYPE",
                position,
                "must be " + expected + ", not " + type(position).sql());
    }

    public VonkException mismatch(String subCondition, int position, String complaint) {
        return VonkException.analysis(
                "DATATYPE_MISMATCH." + subCondition,
                "Argument " + (position + 1) + " of `" + writtenName + "` " + complaint + ".");
    }
}
