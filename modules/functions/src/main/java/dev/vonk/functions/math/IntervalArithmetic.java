package dev.vonk.functions.math;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.plan.expression.Expression;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Intervals times and divided by numbers, rounded half away from zero. They fail whatever the mode.
final class IntervalArithmetic {
    private IntervalArithmetic() {}

    static Expression bind(Binding call) {
        boolean months = ((IntervalType) call.type(0)).countsMonths();
        return call.declared(months ? IntervalType.YEAR_TO_MONTH : IntervalType.DAY_TO_SECOND);
    }

    record Factor(int scale, boolean countsMonths) {
        static Factor of(Site site) {
            return new Factor(
                    site.type(1) instanceof DecimalType decimal ? decimal.scale() : 0,
                    ((IntervalType) site.type()).countsMonths());
        }

        long checked(Row row, Int128 result) {
            boolean fits = result.fitsLong() && (!countsMonths || result.low() == (int) result.low());
            return fits ? result.low() : row.fail(IntervalArithmetic::overflow);
        }

        long rounded(Row row, double result) {
            double magnitude = Math.abs(result);
            long whole = (long) result + (magnitude % 1 >= 0.5 ? (long) Math.signum(result) : 0);
            return magnitude <= 0x1p63
                    ? checked(row, row.decimal().setLong(whole))
                    : row.fail(IntervalArithmetic::overflow);
        }
    }

    @Scalar(names = "*", types = "interval, floating -> interval", fails = Fails.IN_ANY_MODE)
    static long multiplyByDouble(Row row, Factor factor, long interval, double number) {
        return factor.rounded(row, (double) interval * number);
    }

    @Scalar(names = "*", types = "interval, integral|decimal -> interval", fails = Fails.IN_ANY_MODE)
    static long multiply(Row row, Factor factor, long interval, Int128 number) {
        Int128 product = row.decimal().setLong(interval);
        boolean fits = product.multiply(number.high(), number.low())
                ? product.rescale(-factor.scale)
                : product.setDecimal(
                        number.toDecimal(factor.scale)
                                .multiply(BigDecimal.valueOf(interval))
                                .setScale(0, RoundingMode.HALF_UP),
                        19);
        return fits ? factor.checked(row, product) : row.fail(IntervalArithmetic::overflow);
    }

    @Scalar(names = "/", types = "interval, floating -> interval", fails = Fails.IN_ANY_MODE)
    static long divideByDouble(Row row, Factor factor, long interval, double number) {
        return number == 0
                ? row.fail(IntervalArithmetic::divisionByZero)
                : factor.rounded(row, (double) interval / number);
    }

    @Scalar(names = "/", types = "interval, integral|decimal -> interval", fails = Fails.IN_ANY_MODE)
    static long divide(Row row, Factor factor, Int128 interval, Int128 number) {
        if (number.isZero()) {
            return row.fail(IntervalArithmetic::divisionByZero);
        }
        return Decimals.quotient(interval, factor.scale, number)
                ? factor.checked(row, interval)
                : row.fail(IntervalArithmetic::overflow);
    }

    @Scalar(names = "negative", types = "interval -> $1", fails = Fails.IN_ANY_MODE)
    static long negate(Row row, IntegerArithmetic.Width width, long interval) {
        return IntegerArithmetic.negate(row, width, interval);
    }

    @Scalar(names = "abs", types = "interval -> $1", fails = Fails.IN_ANY_MODE)
    static long abs(Row row, IntegerArithmetic.Width width, long interval) {
        return IntegerArithmetic.abs(row, width, interval);
    }

    private static VonkException overflow() {
        return overflow("WITHOUT_SUGGESTION");
    }

    static VonkException overflow(String subCondition) {
        return VonkException.arithmetic(
                "INTERVAL_ARITHMETIC_OVERFLOW." + subCondition, "The result is too long for an interval.");
    }

    private static VonkException divisionByZero() {
        return VonkException.arithmetic("INTERVAL_DIVIDED_BY_ZERO", "An interval is divided by zero.");
    }
}
