package dev.vonk.functions.math;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.loop.Shortcut;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.plan.expression.Expression;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/// Exact decimal arithmetic. Each operator first runs on one `long`, whatever its types' precision. If a value does
/// not fit, the batch is done again in 128 bits, and only a row whose intermediate result passes those uses
/// `BigDecimal`.
public final class Decimals {
    private static final int LONG_DIGITS = DecimalType.MAX_LONG_PRECISION;

    private Decimals() {}

    static Expression bind(Binding call) {
        DecimalType left = (DecimalType) call.type(0);
        DecimalType right = (DecimalType) call.type(1);
        int leftDigits = DecimalTypes.integerDigits(left);
        int rightDigits = DecimalTypes.integerDigits(right);
        int scale = Math.max(left.scale(), right.scale());
        return switch (call.name()) {
            case "+", "-" -> exact(call, Math.max(leftDigits, rightDigits) + 1, scale);
            case "*" -> exact(call, leftDigits + rightDigits + 1, left.scale() + right.scale());
            case "/" -> {
                int digits = leftDigits + right.scale();
                DecimalType type =
                        DecimalTypes.quotient(digits, Math.max(6, left.scale() + right.precision() + 1), call.mode());
                boolean safe = Arithmetic.isNonZero(call.argument(1)) && type.precision() < DecimalType.MAX_PRECISION;
                yield call.declared(type, safe ? Fails.NEVER : Fails.UNDER_ANSI);
            }
            default -> call.declared(DecimalTypes.adjusted(Math.min(leftDigits, rightDigits), scale, call.mode()));
        };
    }

    /// A sum or a product cannot overflow a type that kept all its integer digits.
    private static Expression exact(Binding call, int integerDigits, int scale) {
        DecimalType type = DecimalTypes.adjusted(integerDigits, scale, call.mode());
        return call.declared(type, DecimalTypes.integerDigits(type) == integerDigits ? Fails.NEVER : Fails.UNDER_ANSI);
    }

    /// The largest unscaled value of a precision that a `long` holds.
    public static long largestLong(int precision) {
        return precision > LONG_DIGITS ? Long.MAX_VALUE : Int128.powerOfTen(precision) - 1;
    }

    public static VonkException outOfRange(Object value, DataType type) {
        return VonkException.arithmetic(
                "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION", value + " has too many digits for " + type.sql() + ".");
    }

    /// By how many digits each operand is scaled up before the operation, and the result down after it.
    static final class Scaling implements Shortcut.Source {
        final DataType type;
        final int precision;
        final int leftDigits;
        final int rightDigits;
        final int droppedDigits;
        final long leftFactor;
        final long rightFactor;
        final long divisor;
        /// Whether the factors fit a `long`. A result that does then fits its type too, apart from that of
        /// `pmod`.
        final boolean narrow;
        /// Whether even the types rule out that a sum passes a `long`.
        final boolean unchecked;

        Scaling(Site site) {
            int left = ((DecimalType) site.type(0)).scale();
            int right = ((DecimalType) site.type(1)).scale();
            type = site.type();
            DecimalType result = DecimalTypes.holding(type);
            precision = result.precision();
            String operator = site.call().function();
            if (operator.equals("*")) {
                leftDigits = 0;
                rightDigits = 0;
                droppedDigits = left + right - result.scale();
            } else if (operator.equals("/")) {
                leftDigits = Math.max(0, result.scale() + right - left);
                rightDigits = Math.max(0, left - right - result.scale());
                droppedDigits = 0;
            } else {
                leftDigits = Math.max(0, right - left);
                rightDigits = Math.max(0, left - right);
                droppedDigits = operator.equals("div") ? 0 : Math.max(left, right) - result.scale();
            }
            narrow = Math.max(droppedDigits, Math.max(leftDigits, rightDigits)) <= LONG_DIGITS;
            unchecked = precision <= LONG_DIGITS;
            leftFactor = narrow ? Int128.powerOfTen(leftDigits) : 1;
            rightFactor = narrow ? Int128.powerOfTen(rightDigits) : 1;
            divisor = narrow ? Int128.powerOfTen(droppedDigits) : 1;
        }

        @Override
        public @Nullable Shortcut shortcut(Site site) {
            return narrow && divisor == 1 ? SmallOperands.of(site, leftFactor, rightFactor, Long.SIZE) : null;
        }

        boolean fitLongs(long left, long right) {
            return narrow && productFits(left, leftFactor) && productFits(right, rightFactor);
        }

        long round(long exact) {
            return divisor == 1 ? exact : Int128.divideHalfUp(exact, divisor);
        }

        Int128 round(Row row, Int128 exact) {
            return checked(row, exact, exact.rescale(-droppedDigits));
        }

        /// @param exact at the scale that the operation gives
        Int128 round(Row row, BigDecimal exact) {
            BigDecimal rounded = exact.movePointLeft(droppedDigits).setScale(0, RoundingMode.HALF_UP);
            return checked(row, row.decimal(), row.decimal().setDecimal(rounded, precision));
        }

        Int128 checked(Row row, Int128 result, boolean valid) {
            return valid && result.fits(precision)
                    ? result
                    : result.setLong(row.fail(() -> outOfRange("The result", type)));
        }

        BigDecimal left(Int128 value) {
            return value.toDecimal(-leftDigits);
        }

        BigDecimal right(Int128 value) {
            return value.toDecimal(-rightDigits);
        }
    }

    private static boolean productFits(long left, long right) {
        return Math.multiplyHigh(left, right) == left * right >> 63;
    }

    @Scalar(names = "+", types = "decimal, decimal -> decimal", wide = "addWide")
    static long add(Row row, Scaling scaling, long left, long right) {
        long a = left * scaling.leftFactor;
        long b = right * scaling.rightFactor;
        long sum = a + b;
        if (scaling.unchecked) {
            return sum;
        }
        return scaling.fitLongs(left, right) && ((a ^ sum) & (b ^ sum)) >= 0 ? scaling.round(sum) : row.widen();
    }

    @Scalar(names = "-", types = "decimal, decimal -> decimal", wide = "subtractWide")
    static long subtract(Row row, Scaling scaling, long left, long right) {
        return scaling.unchecked || right != Long.MIN_VALUE ? add(row, scaling, left, -right) : row.widen();
    }

    static Int128 addWide(Row row, Scaling scaling, Int128 left, Int128 right) {
        long high = right.high();
        long low = right.low();
        Int128 sum = row.decimal().set(left.high(), left.low());
        return sum.rescale(scaling.leftDigits)
                        && right.rescale(scaling.rightDigits)
                        && sum.add(right.high(), right.low())
                ? scaling.round(row, sum)
                : scaling.round(row, scaling.left(left).add(scaling.right(right.set(high, low))));
    }

    static Int128 subtractWide(Row row, Scaling scaling, Int128 left, Int128 right) {
        return addWide(row, scaling, left, right.negate());
    }

    @Scalar(names = "*", types = "decimal, decimal -> decimal", wide = "multiplyWide")
    static long multiply(Row row, Scaling scaling, long left, long right) {
        return scaling.narrow && productFits(left, right) ? scaling.round(left * right) : row.widen();
    }

    static Int128 multiplyWide(Row row, Scaling scaling, Int128 left, Int128 right) {
        Int128 product = row.decimal().set(left.high(), left.low());
        return product.multiply(right.high(), right.low())
                ? scaling.round(row, product)
                : scaling.round(row, left.toDecimal(0).multiply(right.toDecimal(0)));
    }

    @Scalar(
            names = "/",
            types = "decimal, decimal -> decimal",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE,
            wide = "divideWide")
    static long divide(Row row, Scaling scaling, long left, long right) {
        long dividend = left * scaling.leftFactor;
        return right != 0 && scaling.fitLongs(left, right) && dividend != Long.MIN_VALUE
                ? Int128.divideHalfUp(dividend, right * scaling.rightFactor)
                : row.widen();
    }

    static Int128 divideWide(Row row, Scaling scaling, Int128 left, Int128 right) {
        if (right.isZero()) {
            return left.setLong(row.fail(IntegerArithmetic::divisionByZero));
        }
        return scaling.checked(row, left, quotient(left, scaling.leftDigits - scaling.rightDigits, right));
    }

    /// Makes `dividend` the rounded quotient, with `digits` more digits, and tells whether that has at most 38.
    static boolean quotient(Int128 dividend, int digits, Int128 divisor) {
        long high = dividend.high();
        long low = dividend.low();
        if (digits >= 0 && divisor.fitsLong() && divisor.low() != Long.MIN_VALUE && dividend.rescale(digits)) {
            dividend.negateIf(divisor.isNegative()).divideHalfUp(Math.abs(divisor.low()));
            return true;
        }
        BigDecimal exact =
                dividend.set(high, low).toDecimal(-digits).divide(divisor.toDecimal(0), 0, RoundingMode.HALF_UP);
        return dividend.setDecimal(exact, DecimalType.MAX_PRECISION);
    }

    @Scalar(
            names = "div",
            types = "decimal, decimal -> bigint",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE,
            wide = "divideWholeWide")
    static long divideWhole(Row row, Scaling scaling, long left, long right) {
        return right != 0 && scaling.fitLongs(left, right)
                ? left * scaling.leftFactor / (right * scaling.rightFactor)
                : row.widen();
    }

    /// Spark keeps the low 64 bits of a quotient that is too large.
    static long divideWholeWide(Row row, Scaling scaling, Int128 left, Int128 right) {
        if (right.isZero()) {
            return row.fail(IntegerArithmetic::divisionByZero);
        }
        BigDecimal whole = scaling.left(left).divide(scaling.right(right), 0, RoundingMode.DOWN);
        return whole.precision() <= DecimalType.MAX_PRECISION
                ? whole.longValue()
                : row.fail(() -> outOfRange(whole, SimpleType.LONG));
    }

    @Scalar(
            names = {"%", "mod"},
            types = "decimal, decimal -> decimal",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE,
            wide = "remainderWide")
    static long remainder(Row row, Scaling scaling, long left, long right) {
        return right != 0 && scaling.fitLongs(left, right)
                ? scaling.round(left * scaling.leftFactor % (right * scaling.rightFactor))
                : row.widen();
    }

    static Int128 remainderWide(Row row, Scaling scaling, Int128 left, Int128 right) {
        return right.isZero()
                ? left.setLong(row.fail(IntegerArithmetic::remainderByZero))
                : scaling.round(row, scaling.left(left).remainder(scaling.right(right)));
    }

    @Scalar(
            names = "pmod",
            types = "decimal, decimal -> decimal",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE,
            wide = "positiveRemainderWide")
    static long positiveRemainder(Row row, Scaling scaling, long left, long right) {
        return left >= 0 ? remainder(row, scaling, left, right) : row.widen();
    }

    static Int128 positiveRemainderWide(Row row, Scaling scaling, Int128 left, Int128 right) {
        if (right.isZero() || right.isNegative()) {
            return remainderWide(row, scaling, left, right);
        }
        BigDecimal remainder = scaling.left(left).remainder(scaling.right(right));
        return scaling.round(row, remainder.signum() < 0 ? remainder.add(scaling.right(right)) : remainder);
    }

    @Scalar(names = "negative", types = "decimal -> $1", wide = "negateWide")
    static long negate(Row row, long value) {
        return value == Long.MIN_VALUE ? row.widen() : -value;
    }

    static Int128 negateWide(Int128 value) {
        return value.negate();
    }

    @Scalar(names = "abs", types = "decimal -> $1", wide = "absWide")
    static long abs(Row row, long value) {
        return value == Long.MIN_VALUE ? row.widen() : Math.abs(value);
    }

    static Int128 absWide(Int128 value) {
        return value.abs();
    }
}
