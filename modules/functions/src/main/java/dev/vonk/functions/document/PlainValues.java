package dev.vonk.functions.document;

import dev.vonk.data.vector.ByteWords;
import dev.vonk.functions.datetime.Calendar;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Words;
import java.math.BigInteger;

/// Reads numbers and dates in the form that nearly all have. [#NONE] does not mean that a text is no value: it leaves
/// the matter to the general parser.
public final class PlainValues {
    public static final long NONE = Long.MIN_VALUE;

    private static final int MOST_DIGITS = 18;
    private static final long ZEROS = Words.repeated('0');
    private static final long POINTS = Words.repeated('.');
    /// The first 64 bits of 10 to the power of minus the index.
    private static final long[] RECIPROCALS = new long[MOST_DIGITS + 1];

    static {
        for (int i = 0; i < RECIPROCALS.length; i++) {
            BigInteger reciprocal = BigInteger.ONE.shiftLeft(200).divide(BigInteger.TEN.pow(i));
            RECIPROCALS[i] =
                    reciprocal.shiftRight(reciprocal.bitLength() - Long.SIZE).longValue();
        }
    }

    private PlainValues() {}

    /// `[-]digits`
    public static long integer(Text text) {
        int sign = signLength(text);
        long magnitude = digits(text.data(), text.start() + sign, text.length() - sign);
        return magnitude < 0 ? NONE : sign == 0 ? magnitude : -magnitude;
    }

    /// The bits of the double nearest to `[-]digits[.digits]`.
    public static long floating(Text text) {
        int places = places(text);
        long digits = withoutPoint(text, places);
        if (digits < 0) {
            return NONE;
        }
        long bits = digits < 1L << 53
                ? Double.doubleToRawLongBits((double) digits / (double) Int128.powerOfTen(places))
                : nearest(digits, places);
        // A negative zero happens to be NONE.
        return bits | (long) signLength(text) << 63;
    }

    /// `[-]digits[.digits]` times 10 to the power of `scale`, if that needs no rounding and has at most
    /// `precision` digits.
    static long unscaled(Text text, int precision, int scale) {
        int places = places(text);
        long digits = withoutPoint(text, places);
        int room = Math.min(precision, MOST_DIGITS) - (scale - places);
        if (digits < 0 || places > scale || room < 0 || digits >= Int128.powerOfTen(room)) {
            return NONE;
        }
        return (1 - 2 * signLength(text)) * digits * Int128.powerOfTen(scale - places);
    }

    /// `yyyy-MM-dd`
    static long date(Text text) {
        if (text.length() != 10 || text.at(4) != '-' || text.at(7) != '-') {
            return NONE;
        }
        long head = ByteWords.get(text.data(), text.start());
        long tail = ByteWords.get(text.data(), text.start() + 2);
        int number = (int) eightDigits((head & 0xFFFFFFFFL | head >>> 8 & 0xFFFFL << 32 | tail & -1L << 48) ^ ZEROS);
        int year = number / 10_000;
        int month = number / 100 % 100;
        int day = number % 100;
        return number >= 0 && Calendar.isValid(year, month, day) ? Calendar.days(year, month, day) : NONE;
    }

    private static int signLength(Text text) {
        return text.length() > 0 && text.at(0) == '-' ? 1 : 0;
    }

    private static int places(Text text) {
        int end = text.start() + text.length();
        return Math.max(0, end - 1 - Words.find(text.data(), text.start(), end, POINTS, POINTS));
    }

    private static long withoutPoint(Text text, int places) {
        int start = text.start() + signLength(text);
        int end = text.start() + text.length();
        if (places == 0) {
            return digits(text.data(), start, end - start);
        }
        long whole = digits(text.data(), start, end - places - 1 - start);
        long fraction = digits(text.data(), end - places, places);
        return (whole | fraction) < 0 || whole >= Int128.powerOfTen(MOST_DIGITS - places)
                ? -1
                : whole * Int128.powerOfTen(places) + fraction;
    }

    /// The number that 1 to 18 digits spell, or else -1.
    private static long digits(byte[] data, int start, int length) {
        if (length < 1 || length > MOST_DIGITS) {
            return -1;
        }
        int first = (length - 1 & 7) + 1;
        long value = eightDigits((Words.at(data, start) ^ ZEROS) << 8 * (Long.BYTES - first));
        for (int at = first; at < length && value >= 0; at += Long.BYTES) {
            long more = eightDigits(ByteWords.get(data, start + at) ^ ZEROS);
            value = more < 0 ? -1 : value * 100_000_000 + more;
        }
        return value;
    }

    /// Joins bytes from 0 to 9 in pairs, and those again. -1 if a byte is greater.
    private static long eightDigits(long bytes) {
        if (((bytes | bytes + 0x7676767676767676L) & Words.HIGH_BITS) != 0) {
            return -1;
        }
        long pairs = (bytes * 10 + (bytes >>> 8)) & 0x00FF00FF00FF00FFL;
        long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
    }

    /// After Lemire, "Number parsing at a gigabyte per second". It gives up where 64 bits of the power leave the
    /// rounding in doubt.
    private static long nearest(long digits, int places) {
        int shift = Long.numberOfLeadingZeros(digits);
        long product = Math.unsignedMultiplyHigh(digits << shift, RECIPROCALS[places]);
        if ((product + 1 & 0x1FF) <= 1) {
            return NONE;
        }
        long top = product >>> 63;
        long mantissa = (product >>> top + 9) + 1 >>> 1;
        long exponent = (217_706 * -places >> 16) + 1086 + top - shift;
        return (exponent - 1 << 52) + mantissa;
    }
}
