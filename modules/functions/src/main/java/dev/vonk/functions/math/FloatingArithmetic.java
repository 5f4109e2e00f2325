package dev.vonk.functions.math;

import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.row.Row;

/// Arithmetic on doubles and floats, and the elementary functions.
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

    @Scalar(
            names = "sqrt",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The square root.",
            example = "sqrt(9) => 3.0")
    static double sqrt(double value) {
        return Math.sqrt(value);
    }

    // Spark uses StrictMath for these, whose last bit can differ from Math's.

    @Scalar(
            names = {"pow", "power"},
            types = "double, double -> double",
            about = "The first number to the power of the second.",
            example = "pow(2, 10) => 1024.0")
    static double pow(double base, double exponent) {
        return StrictMath.pow(base, exponent);
    }

    @Scalar(
            names = "exp",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The number e to a power.",
            example = "exp(0) => 1.0")
    static double exp(double value) {
        return StrictMath.exp(value);
    }

    @Scalar(
            names = "ln",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The natural logarithm, or NULL unless the number is positive.",
            example = "ln(1) => 0.0")
    static double ln(Row row, double value) {
        return value <= 0 ? row.returnNull() : StrictMath.log(value);
    }
}
