package dev.vonk.functions.math;

import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.row.Row;

/// Arithmetic on doubles and floats.
final class FloatingArithmetic {
    private FloatingArithmetic() {}

    @Scalar(names = "+", types = "double, double -> double")
    static double add(double left, double right) {
        return left + right;
    }

    @Scalar(names = "+", types = "float, float -> float")
    static float addFloats(float left, float right) {
        return left + right;
    }

    @Scalar(names = "-", types = "double, double -> double")
    static double subtract(double left, double right) {
        return left - right;
    }

    @Scalar(names = "-", types = "float, float -> float")
    static float subtractFloats(float left, float right) {
        return left - right;
    }

    @Scalar(names = "*", types = "double, double -> double")
    static double multiply(double left, double right) {
        return left * right;
    }

    @Scalar(names = "*", types = "float, float -> float")
    static float multiplyFloats(float left, float right) {
        return left * right;
    }

    @Scalar(names = "/", types = "double, double -> double", fails = Fails.UNDER_ANSI, nulls = Nulls.STRICT_AND_MORE)
    static double divide(Row row, double left, double right) {
        return right == 0 ? row.fail(IntegerArithmetic::divisionByZero) : left / right;
    }

    @Scalar(
            names = {"%", "mod"},
            types = "floating, floating -> $1",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE)
    static double remainder(Row row, double left, double right) {
        return right == 0 ? row.fail(IntegerArithmetic::remainderByZero) : left % right;
    }

    @Scalar(names = "pmod", types = "double, double -> double", fails = Fails.UNDER_ANSI, nulls = Nulls.STRICT_AND_MORE)
    static double positiveRemainder(Row row, double left, double right) {
        double remainder = remainder(row, left, right);
        return remainder < 0 ? (remainder + right) % right : remainder;
    }

    @Scalar(names = "pmod", types = "float, float -> float", fails = Fails.UNDER_ANSI, nulls = Nulls.STRICT_AND_MORE)
    static float positiveFloatRemainder(Row row, float left, float right) {
        float remainder = (float) remainder(row, left, right);
        return remainder < 0 ? (remainder + right) % right : remainder;
    }

    @Scalar(names = "negative", types = "floating -> $1")
    static double negate(double value) {
        return -value;
    }

    @Scalar(names = "abs", types = "floating -> $1")
    static double abs(double value) {
        return Math.abs(value);
    }
}
