package dev.vonk.functions.math;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.loop.Shortcut;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.type.Types;
import org.jspecify.annotations.Nullable;

/// Arithmetic on integers of every width, and on intervals. Operands are moved to the top of their `long`, where they
/// overflow just when a `long` does.
final class IntegerArithmetic {
    private IntegerArithmetic() {}

    record Width(DataType type, int spareBits) implements Shortcut.Source {
        static Width of(Site site) {
            return new Width(site.type(), Long.SIZE - Types.bits(site.type()));
        }

        @Override
        public @Nullable Shortcut shortcut(Site site) {
            return SmallOperands.of(site, 1, 1, Long.SIZE - spareBits);
        }

        /// Intervals never wrap.
        long overflow(Row row, long wrapped, String operation) {
            if (type instanceof IntervalType) {
                throw IntervalArithmetic.overflow(operation.contains(" ") ? "WITH_SUGGESTION" : "WITHOUT_SUGGESTION");
            }
            boolean isSmallBinary = spareBits > Integer.SIZE && operation.contains(" ");
            return row.overflow(
                    wrapped,
                    () -> VonkException.arithmetic(
                            isSmallBinary ? "BINARY_ARITHMETIC_OVERFLOW" : "ARITHMETIC_OVERFLOW",
                            operation + " is out of range for " + type.sql() + "."));
        }
    }

    @Scalar(names = "+", types = "integral|interval, integral|interval -> $1", fails = Fails.UNDER_ANSI_ELSE_WRAPS)
    static long add(Row row, Width width, long left, long right) {
        long a = left << width.spareBits;
        long b = right << width.spareBits;
        long sum = a + b;
        long result = sum >> width.spareBits;
        return ((a ^ sum) & (b ^ sum)) >= 0 ? result : overflow(row, width, result, left, "+", right);
    }

    @Scalar(names = "-", types = "integral|interval, integral|interval -> $1", fails = Fails.UNDER_ANSI_ELSE_WRAPS)
    static long subtract(Row row, Width width, long left, long right) {
        long a = left << width.spareBits;
        long b = right << width.spareBits;
        long difference = a - b;
        long result = difference >> width.spareBits;
        return ((a ^ b) & (a ^ difference)) >= 0 ? result : overflow(row, width, result, left, "-", right);
    }

    @Scalar(names = "*", types = "integral, integral -> $1", fails = Fails.UNDER_ANSI_ELSE_WRAPS)
    static long multiply(Row row, Width width, long left, long right) {
        long a = left << width.spareBits;
        long product = a * right;
        long result = product >> width.spareBits;
        return Math.multiplyHigh(a, right) == product >> 63 ? result : overflow(row, width, result, left, "*", right);
    }

    private static long overflow(Row row, Width width, long wrapped, long left, String operator, long right) {
        // Jobs that hash by overflow do so on every row, which must not cost a message each.
        return row.ansi() || width.type instanceof IntervalType
                ? width.overflow(row, wrapped, left + " " + operator + " " + right)
                : wrapped;
    }

    @Scalar(
            names = "div",
            types = "integral|interval, integral|interval -> bigint",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE)
    static long divide(Row row, Width width, long left, long right) {
        if (right == 0) {
            return row.fail(IntegerArithmetic::divisionByZero);
        }
        return left == Long.MIN_VALUE && right == -1 ? overflow(row, width, left, left, "div", right) : left / right;
    }

    @Scalar(
            names = {"%", "mod"},
            types = "integral, integral -> $1",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE)
    static long remainder(Row row, long left, long right) {
        if (right == 0) {
            return row.fail(IntegerArithmetic::remainderByZero);
        }
        // Many processors divide 32 bits several times faster than 64.
        return (left | right) >>> 31 == 0 ? (int) left % (int) right : left % right;
    }

    @Scalar(names = "pmod", types = "integral, integral -> $1", fails = Fails.UNDER_ANSI, nulls = Nulls.STRICT_AND_MORE)
    static long positiveRemainder(Row row, long left, long right) {
        long remainder = remainder(row, left, right);
        return remainder < 0 && right > 0 ? remainder + right : remainder;
    }

    @Scalar(names = "negative", types = "integral -> $1", fails = Fails.UNDER_ANSI_ELSE_WRAPS)
    static long negate(Row row, Width width, long value) {
        return value << width.spareBits != Long.MIN_VALUE ? -value : width.overflow(row, value, "-(" + value + ")");
    }

    @Scalar(names = "abs", types = "integral -> $1", fails = Fails.UNDER_ANSI_ELSE_WRAPS)
    static long abs(Row row, Width width, long value) {
        return value << width.spareBits != Long.MIN_VALUE
                ? Math.abs(value)
                : width.overflow(row, value, "abs(" + value + ")");
    }

    static VonkException divisionByZero() {
        return VonkException.arithmetic(
                "DIVIDE_BY_ZERO", "The divisor is zero. With nullif(divisor, 0) the result is NULL instead.");
    }

    static VonkException remainderByZero() {
        return VonkException.arithmetic(
                "REMAINDER_BY_ZERO", "The divisor is zero. With nullif(divisor, 0) the remainder is NULL instead.");
    }
}
