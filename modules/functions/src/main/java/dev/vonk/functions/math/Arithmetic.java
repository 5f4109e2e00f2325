package dev.vonk.functions.math;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.datetime.CalendarIntervals;
import dev.vonk.functions.datetime.DateArithmetic;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.ArrayList;
import java.util.List;

/// Binds the arithmetic operators: brings their operands to one type, as Spark does, and finds the result's.
final class Arithmetic {
    private Arithmetic() {}

    @Scalar(names = "+", types = "any, any", about = "The sum, or a later date or time.", example = "1 + 2 => 3")
    static Expression plus(Binding call) {
        Expression moved = DateArithmetic.bind(call, false);
        return moved != null ? moved : onCommonType(call, true);
    }

    @Scalar(
            names = "-",
            types = "any, any",
            about = "The difference, or an earlier date or time.",
            example = "1 - 2 => -1")
    static Expression minus(Binding call) {
        Expression moved = DateArithmetic.bind(call, true);
        return moved != null ? moved : onCommonType(call, true);
    }

    @Scalar(names = "*", types = "any, any", about = "The product.", example = "1.5 * 2 => 3.0")
    static Expression times(Binding call) {
        Expression scaled = CalendarIntervals.bind(call);
        if (scaled != null) {
            return scaled;
        }
        if (call.type(1) instanceof IntervalType && !(call.type(0) instanceof IntervalType)) {
            return IntervalArithmetic.bind(call.with(call.argument(1), call.argument(0)));
        }
        return call.type(0) instanceof IntervalType ? IntervalArithmetic.bind(call) : onCommonType(call, false);
    }

    @Scalar(names = "/", types = "any, any", about = "The quotient, with its fraction.", example = "3 / 2 => 1.5")
    static Expression divide(Binding call) {
        Expression scaled = CalendarIntervals.bind(call);
        if (scaled != null) {
            return scaled;
        }
        if (call.type(0) instanceof IntervalType) {
            return IntervalArithmetic.bind(call);
        }
        Binding operands = operands(call, false);
        return operands.type(0) instanceof DecimalType && call.type(0) != SimpleType.NULL
                ? Decimals.bind(operands)
                : typed(
                        call.with(
                                call.cast(operands.argument(0), SimpleType.DOUBLE),
                                call.cast(operands.argument(1), SimpleType.DOUBLE)),
                        SimpleType.DOUBLE);
    }

    @Scalar(names = "div", types = "any, any", about = "The whole part of the quotient.", example = "7 div 2 => 3")
    static Expression divideWhole(Binding call) {
        Binding operands = operands(call, true);
        if (operands.type(0).isFloating()) {
            throw unsuited(call, "integers, decimals or intervals");
        }
        return operands.declared(SimpleType.LONG);
    }

    @Scalar(
            names = {"%", "mod"},
            types = "any, any",
            about = "The remainder, with the sign of the dividend.",
            example = "-7 % 3 => -1")
    static Expression remainder(Binding call) {
        return onCommonType(call, false);
    }

    @Scalar(
            names = "pmod",
            types = "any, any",
            about = "The remainder, made positive by adding the divisor.",
            example = "pmod(-7, 3) => 2")
    static Expression positiveRemainder(Binding call) {
        return onCommonType(call, false);
    }

    @Scalar(
            names = "positive",
            types = "numeric|interval|calendar_interval",
            about = "The value itself.",
            example = "positive(-1) => -1")
    static Expression positive(Binding call) {
        return call.argument(0);
    }

    @Scalar(
            names = "negative",
            types = "numeric|interval|calendar_interval",
            about = "The value with the other sign.",
            example = "negative(1) => -1")
    static Expression negative(Binding call) {
        return call.declared();
    }

    @Scalar(names = "abs", types = "numeric|interval", about = "The value without its sign.", example = "abs(-1) => 1")
    static Expression abs(Binding call) {
        return call.declared();
    }

    private static Expression onCommonType(Binding call, boolean takesIntervals) {
        Binding operands = operands(call, takesIntervals);
        return operands.type(0) instanceof DecimalType ? Decimals.bind(operands) : typed(operands, operands.type(0));
    }

    static Expression typed(Binding call, DataType type) {
        if (type instanceof IntervalType) {
            return call.declared(type, Fails.IN_ANY_MODE);
        }
        boolean divides = !call.name().equals("+")
                && !call.name().equals("-")
                && !call.name().equals("*");
        return divides && isNonZero(call.argument(1)) ? call.declared(type, Fails.NEVER) : call.declared(type);
    }

    static boolean isNonZero(Expression divisor) {
        return divisor instanceof Literal(var _, Number value) && value.doubleValue() != 0;
    }

    private static VonkException unsuited(Binding call, String wanted) {
        boolean alike = call.type(0).equals(call.type(1))
                || (call.mode().ansi() && (call.type(0) instanceof StringType || call.type(1) instanceof StringType));
        return call.mismatch(alike ? "BINARY_OP_WRONG_TYPE" : "BINARY_OP_DIFF_TYPES", "the operands must be " + wanted);
    }

    /// The operands in one type, or in two decimal types.
    private static Binding operands(Binding call, boolean takesIntervals) {
        List<Expression> operands = new ArrayList<>();
        for (Expression operand : call.arguments()) {
            boolean parsed =
                    operand.type() instanceof StringType && !call.mode().ansi();
            operands.add(parsed ? call.cast(operand, SimpleType.DOUBLE) : operand);
        }
        DataType common = Coercion.wider(
                operands.getFirst().type(),
                operands.getLast().type(),
                call.mode(),
                call.mode().ansi());
        if (common == null) {
            throw call.mismatch("BINARY_OP_DIFF_TYPES", "the operands have no type in common");
        } else if (common == SimpleType.NULL) {
            common = call.name().equals("div") ? SimpleType.LONG : SimpleType.DOUBLE;
        } else if (!common.isNumeric() && !(takesIntervals && common instanceof IntervalType)) {
            throw unsuited(call, "numbers");
        }
        for (int i = 0; i < operands.size(); i++) {
            Expression operand = operands.get(i);
            boolean keepsDigits = common instanceof DecimalType && operand.type() != SimpleType.NULL;
            operands.set(i, call.cast(operand, keepsDigits ? DecimalTypes.ofOperand(operand) : common));
        }
        return call.with(operands);
    }
}
