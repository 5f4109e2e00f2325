package dev.vonk.functions.row;

import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
/// An unscaled decimal of any precision, changed in place so that no row allocates. As an argument it is the
/// function's to change and to return. The methods that return a boolean tell whether the result fits; if not, the
/// value is lost.

public final class Int128 {
    private static final long[] POWERS_HIGH = new long[39];
    private static final long[] POWERS_LOW = new long[39];

    static {
        POWERS_LOW[0] = 1;
        for (int i = 1; i < POWERS_LOW.length; i++) {
            POWERS_LOW[i] = POWERS_LOW[i - 1] * 10;
            POWERS_HIGH[i] = POWERS_HIGH[i - 1] * 10 + Math.unsignedMultiplyHigh(POWERS_LOW[i - 1], 10);
        }
    }

    private long high;
    private long low;

    /// Ten to the power of `digits`, which is at most 18.
    public static long powerOfTen(int digits) {
        return POWERS_LOW[digits];
    }

    /// The quotient, rounded half away from zero.
    public static long divideHalfUp(long dividend, long divisor) {
        long quotient = dividend / divisor;
        long remainder = Math.abs(dividend - quotient * divisor);
        boolean up = Long.compareUnsigned(remainder << 1, Math.abs(divisor)) >= 0;
        return up ? quotient + ((dividend ^ divisor) >> 63 | 1) : quotient;
    }

    public long high() {
        return high;
    }

    public long low() {
        return low;
    }

    public Int128 set(long newHigh, long newLow) {
        high = newHigh;
        low = newLow;
        return this;
    }

    public Int128 setLong(long value) {
        return set(value >> 63, value);
    }

    /// Takes a row of a decimal vector in either form.
    public Int128 setEntry(FlatVector decimals, int row) {
        return decimals instanceof Int128Vector wide
                ? set(wide.high()[row], wide.low()[row])
                : setLong(((LongVector) decimals).values()[row]);
    }

    /// Takes the unscaled value, if it has at most `precision` digits.
    public boolean setDecimal(BigDecimal value, int precision) {
        BigInteger unscaled = value.unscaledValue();
        set(unscaled.shiftRight(64).longValue(), unscaled.longValue());
        return unscaled.bitLength() < 128 && fits(precision);
    }

    public BigDecimal toDecimal(int scale) {
        return fitsLong()
                ? BigDecimal.valueOf(low, scale)
                : new BigDecimal(
                        new BigInteger(ByteBuffer.allocate(16)
                                .putLong(high)
                                .putLong(low)
                                .array()),
                        scale);
    }

    public boolean fitsLong() {
        return high == low >> 63;
    }

    /// Whether it has at most `precision` digits.
    public boolean fits(int precision) {
        long upper = high < 0 ? ~high + (low == 0 ? 1 : 0) : high;
        long lower = high < 0 ? -low : low;
        return upper == POWERS_HIGH[precision]
                ? Long.compareUnsigned(lower, POWERS_LOW[precision]) < 0
                : Long.compareUnsigned(upper, POWERS_HIGH[precision]) < 0;
    }

    public boolean isZero() {
        return (high | low) == 0;
    }

    public boolean isNegative() {
        return high < 0;
    }

    public int compare(Int128 other) {
        return high == other.high ? Long.compareUnsigned(low, other.low) : Long.compare(high, other.high);
    }

    public Int128 negate() {
        return set(~high + (low == 0 ? 1 : 0), -low);
    }

    public Int128 negateIf(boolean condition) {
        return condition ? negate() : this;
    }

    public Int128 abs() {
        return negateIf(high < 0);
    }

    public boolean add(long otherHigh, long otherLow) {
        long lower = low + otherLow;
        long upper = high + otherHigh + (Long.compareUnsigned(lower, low) < 0 ? 1 : 0);
        boolean fits = ((high ^ upper) & (otherHigh ^ upper)) >= 0;
        set(upper, lower);
        return fits;
    }

    public boolean multiply(long otherHigh, long otherLow) {
        boolean negative = (high ^ otherHigh) < 0;
        long upper = otherHigh < 0 ? ~otherHigh + (otherLow == 0 ? 1 : 0) : otherHigh;
        long lower = otherHigh < 0 ? -otherLow : otherLow;
        abs();
        if (high != 0 && upper != 0) {
            return false;
        }
        long wideHalf = high | upper;
        long narrow = high == 0 ? low : lower;
        long cross = wideHalf * narrow;
        long carry = Math.unsignedMultiplyHigh(low, lower);
        boolean fits = Math.unsignedMultiplyHigh(wideHalf, narrow) == 0 && (cross | carry | cross + carry) >= 0;
        set(cross + carry, low * lower).negateIf(negative);
        return fits;
    }

    /// Multiplies by ten to the power of `digits`, which may be negative: then it rounds half away from zero.
    public boolean rescale(int digits) {
        if (digits >= 0) {
            return digits == 0 || (digits > 38 ? isZero() : multiply(POWERS_HIGH[digits], POWERS_LOW[digits]));
        }
        // The last division alone decides the rounding: what the others drop cannot carry a value past a half.
        int last = Math.min(-digits, 18);
        truncate(-digits - last);
        divideHalfUp(powerOfTen(last));
        return true;
    }

    /// Drops the last `digits` digits, and tells whether they were all zero.
    public boolean truncate(int digits) {
        boolean negative = high < 0;
        long dropped = 0;
        abs();
        for (int left = digits; left > 0; left -= 18) {
            dropped |= divideMagnitude(powerOfTen(Math.min(left, 18)));
        }
        negateIf(negative);
        return dropped == 0;
    }

    /// Divides by a positive number, and rounds half away from zero.
    public void divideHalfUp(long divisor) {
        boolean negative = high < 0;
        long remainder = abs().divideMagnitude(divisor);
        if (remainder >= divisor - remainder) {
            add(0, 1);
        }
        negateIf(negative);
    }

    /// Long division in digits of 32 bits (Knuth's algorithm D). Returns the remainder.
    private long divideMagnitude(long divisor) {
        if (high == 0 && low >= 0) {
            long remainder = low % divisor;
            low /= divisor;
            return remainder;
        }
        int shift = Long.numberOfLeadingZeros(divisor);
        long normal = divisor << shift;
        long rest = Long.remainderUnsigned(high, divisor) << shift | low >>> -shift;
        long lower = low << shift;
        long first = quotientDigit(rest, lower >>> 32, normal);
        rest = (rest << 32 | lower >>> 32) - first * normal;
        long second = quotientDigit(rest, lower & 0xFFFFFFFFL, normal);
        rest = (rest << 32 | lower & 0xFFFFFFFFL) - second * normal;
        set(Long.divideUnsigned(high, divisor), first << 32 | second);
        return rest >>> shift;
    }

    private static long quotientDigit(long upper, long nextDigit, long divisor) {
        long leading = divisor >>> 32;
        long digit = Long.divideUnsigned(upper, leading);
        long rest = upper - digit * leading;
        while (rest >>> 32 == 0
                && (digit >>> 32 != 0
                        || Long.compareUnsigned(digit * (divisor & 0xFFFFFFFFL), rest << 32 | nextDigit) > 0)) {
            digit--;
            rest += leading;
        }
        return digit;
    }
}
