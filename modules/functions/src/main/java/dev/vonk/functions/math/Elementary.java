package dev.vonk.functions.math;

import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.row.Row;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;

/// Trigonometry, logarithms and the other functions of doubles. Each uses the same one of `Math` and `StrictMath` as
/// Spark does, since their last bits can differ.
final class Elementary {
    private static final double LOG_OF_TWO = StrictMath.log(2);

    /// The square of a larger number overflows.
    private static final double HUGE = Math.sqrt(Double.MAX_VALUE);

    private Elementary() {}

    @Scalar(
            names = "sqrt",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The square root.",
            example = "sqrt(9) => 3.0")
    static double sqrt(double value) {
        return Math.sqrt(value);
    }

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

    @Scalar(
            names = "sin",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The sine of an angle in radians.",
            example = "sin(0) => 0.0")
    static double sin(double value) {
        return Math.sin(value);
    }

    @Scalar(
            names = "cos",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The cosine of an angle in radians.",
            example = "cos(0) => 1.0")
    static double cos(double value) {
        return Math.cos(value);
    }

    @Scalar(
            names = "tan",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The tangent of an angle in radians.",
            example = "tan(0) => 0.0")
    static double tan(double value) {
        return Math.tan(value);
    }

    @Scalar(
            names = "cot",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "One over the tangent.",
            example = "cot(0) => Infinity")
    static double cot(double value) {
        return 1 / Math.tan(value);
    }

    @Scalar(
            names = "sec",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "One over the cosine.",
            example = "sec(0) => 1.0")
    static double sec(double value) {
        return 1 / Math.cos(value);
    }

    @Scalar(
            names = "csc",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "One over the sine.",
            example = "csc(0) => Infinity")
    static double csc(double value) {
        return 1 / Math.sin(value);
    }

    @Scalar(
            names = "asin",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The angle that has this sine.",
            example = "asin(0) => 0.0")
    static double asin(double value) {
        return Math.asin(value);
    }

    @Scalar(
            names = "acos",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The angle that has this cosine.",
            example = "acos(1) => 0.0")
    static double acos(double value) {
        return Math.acos(value);
    }

    @Scalar(
            names = "atan",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The angle that has this tangent.",
            example = "atan(0) => 0.0")
    static double atan(double value) {
        return Math.atan(value);
    }

    @Scalar(
            names = "sinh",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The hyperbolic sine.",
            example = "sinh(0) => 0.0")
    static double sinh(double value) {
        return Math.sinh(value);
    }

    @Scalar(
            names = "cosh",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The hyperbolic cosine.",
            example = "cosh(0) => 1.0")
    static double cosh(double value) {
        return Math.cosh(value);
    }

    @Scalar(
            names = "tanh",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The hyperbolic tangent.",
            example = "tanh(0) => 0.0")
    static double tanh(double value) {
        return Math.tanh(value);
    }

    @Scalar(
            names = "asinh",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The inverse of `sinh`.",
            example = "asinh(0) => 0.0")
    static double asinh(double value) {
        return Math.abs(value) >= HUGE
                ? Math.copySign(StrictMath.log(Math.abs(value)) + LOG_OF_TWO, value)
                : StrictMath.log(value + Math.sqrt(value * value + 1));
    }

    @Scalar(
            names = "acosh",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The inverse of `cosh`.",
            example = "acosh(1) => 0.0")
    static double acosh(double value) {
        return value < 1
                ? Double.NaN
                : value >= HUGE
                        ? StrictMath.log(value) + LOG_OF_TWO
                        : StrictMath.log(value + Math.sqrt(value * value - 1));
    }

    @Scalar(
            names = "atanh",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The inverse of `tanh`.",
            example = "atanh(0) => 0.0")
    static double atanh(double value) {
        return 0.5 * (StrictMath.log1p(value) - StrictMath.log1p(-value));
    }

    @Scalar(
            names = "cbrt",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The cube root.",
            example = "cbrt(27) => 3.0")
    static double cbrt(double value) {
        return Math.cbrt(value);
    }

    @Scalar(
            names = "expm1",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "`exp` less one, which stays exact near zero.",
            example = "expm1(0) => 0.0")
    static double expm1(double value) {
        return StrictMath.expm1(value);
    }

    @Scalar(
            names = "degrees",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "Radians as degrees.",
            example = "degrees(pi()) => 180.0")
    static double degrees(double value) {
        return Math.toDegrees(value);
    }

    @Scalar(
            names = "radians",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "Degrees as radians.",
            example = "radians(180) => 3.141592653589793")
    static double radians(double value) {
        return Math.toRadians(value);
    }

    @Scalar(
            names = "rint",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The nearest whole number, with halves to the even one.",
            example = "rint(2.5) => 2.0")
    static double rint(double value) {
        return Math.rint(value);
    }

    @Scalar(
            names = "log10",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The logarithm to base 10, or NULL unless the number is positive.",
            example = "log10(100) => 2.0")
    static double log10(Row row, double value) {
        return value <= 0 ? row.returnNull() : StrictMath.log10(value);
    }

    @Scalar(
            names = "log2",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The logarithm to base 2, or NULL unless the number is positive.",
            example = "log2(8) => 3.0")
    static double log2(Row row, double value) {
        return value <= 0 ? row.returnNull() : StrictMath.log(value) / LOG_OF_TWO;
    }

    @Scalar(
            names = "log1p",
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The natural logarithm of one more than the number.",
            example = "log1p(0) => 0.0")
    static double log1p(Row row, double value) {
        return value <= -1 ? row.returnNull() : StrictMath.log1p(value);
    }

    @Scalar(
            names = "log",
            types = "double, double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The logarithm to the base given first, or to base e.",
            example = "log(2, 8) => 3.0")
    static double log(Row row, double base, double value) {
        return base <= 0 || value <= 0 ? row.returnNull() : StrictMath.log(value) / StrictMath.log(base);
    }

    @Scalar(names = "log", types = "double -> double", nulls = Nulls.STRICT_AND_MORE)
    static double naturalLog(Row row, double value) {
        return ln(row, value);
    }

    @Scalar(
            names = "atan2",
            types = "double, double -> double",
            about = "The angle of the point with this y and x.",
            example = "atan2(0, 1) => 0.0")
    static double atan2(double y, double x) {
        return Math.atan2(y + 0.0, x + 0.0);
    }

    @Scalar(
            names = "hypot",
            types = "double, double -> double",
            about = "The square root of the sum of two squares.",
            example = "hypot(3, 4) => 5.0")
    static double hypot(double x, double y) {
        return Math.hypot(x, y);
    }

    @Scalar(
            names = {"sign", "signum"},
            types = "double -> double",
            nulls = Nulls.STRICT_AND_MORE,
            about = "-1.0, 0.0 or 1.0, as the number or interval is negative, zero or positive.",
            example = "sign(-7) => -1.0")
    static double sign(double value) {
        return Math.signum(value);
    }

    @Scalar(
            names = {"sign", "signum"},
            types = "interval -> double",
            nulls = Nulls.STRICT_AND_MORE)
    static double signOfInterval(long value) {
        return Long.signum(value);
    }

    @Scalar(names = "pi", types = "", about = "The number π.", example = "pi() => 3.141592653589793")
    static Expression pi(Binding call) {
        return new Literal(SimpleType.DOUBLE, Math.PI);
    }

    @Scalar(names = "e", types = "", about = "Euler's number.", example = "e() => 2.718281828459045")
    static Expression e(Binding call) {
        return new Literal(SimpleType.DOUBLE, Math.E);
    }

    @Scalar(
            names = "factorial",
            types = "int -> bigint",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The factorial of 0 to 20, and NULL for other numbers.",
            example = "factorial(5) => 120")
    static long factorial(Row row, int number) {
        if (number < 0 || number > 20) {
            return row.returnNull();
        }
        long product = 1;
        for (int i = 2; i <= number; i++) {
            product *= i;
        }
        return product;
    }

    @Scalar(
            names = "width_bucket",
            types = "double, double, double, bigint -> bigint",
            nulls = Nulls.STRICT_AND_MORE,
            about =
                    "Which of some equal buckets between two bounds holds the value. Those outside get 0, or one more than the count.",
            example = "width_bucket(5.3, 0, 10, 5) => 3")
    static long widthBucket(Row row, double value, double first, double last, long buckets) {
        if (buckets <= 0
                || buckets == Long.MAX_VALUE
                || Double.isNaN(value)
                || first == last
                || !Double.isFinite(first)
                || !Double.isFinite(last)) {
            return row.returnNull();
        } else if (first < last ? value < first : value > first) {
            return 0;
        } else if (first < last ? value >= last : value <= last) {
            return buckets + 1;
        }
        return (long) ((double) buckets * (value - first) / (last - first)) + 1;
    }

    @Scalar(
            names = "width_bucket",
            types = {
                "year_month, year_month, year_month, bigint -> bigint",
                "day_time, day_time, day_time, bigint -> bigint"
            },
            nulls = Nulls.STRICT_AND_MORE)
    static long widthBucketOfInterval(Row row, long value, long first, long last, long buckets) {
        return widthBucket(row, (double) value, (double) first, (double) last, buckets);
    }
}
