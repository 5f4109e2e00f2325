package dev.vonk.functions.row;

/// Writes numbers and dates in decimal digits, eight at a time. Each method returns the writer.
public final class Numerals {
    private static final int EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = 0x3030303030303030L;

    /// A digit in each byte, the first one lowest.
    private static final int[] FOUR_DIGITS = new int[10_000];

    static {
        for (int number = 1; number < FOUR_DIGITS.length; number++) {
            FOUR_DIGITS[number] = FOUR_DIGITS[number / 10] >>> Byte.SIZE | number % 10 << 24;
        }
    }

    private Numerals() {}

    /// With zeros in front to make at least `width` digits.
    public static TextWriter writeInteger(TextWriter out, long number, int width) {
        if (number >= 0 && number < EIGHT_DIGITS && width <= Long.BYTES) {
            long digits = eightDigits((int) number);
            int zeros = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - Math.max(1, width));
            return out.appendWord((digits | ZEROS) >>> 8 * zeros, Long.BYTES - zeros);
        }
        return writeAnyInteger(out, number, width);
    }

    private static TextWriter writeAnyInteger(TextWriter out, long number, int width) {
        if (number == Long.MIN_VALUE) {
            // No long holds its magnitude.
            return writeInteger(out, number / 10, width - 1).append('8');
        } else if (number < 0) {
            return writeInteger(out.append('-'), -number, width);
        }
        long upper = number / EIGHT_DIGITS;
        long lower = eightDigits((int) (number - upper * EIGHT_DIGITS));
        return writeInteger(out, upper, width - Long.BYTES).appendWord(lower | ZEROS, Long.BYTES);
    }

    /// With no exponent. The scale is at most 18.
    public static TextWriter writeDecimal(TextWriter out, long unscaled, int scale) {
        if (scale == 0) {
            return writeInteger(out, unscaled, 1);
        } else if (unscaled < 0) {
            out.append('-');
        }
        long one = Int128.powerOfTen(scale);
        long whole = scale == 2 ? unscaled / 100 : unscaled / one;
        writeInteger(out, Math.abs(whole), 1).append('.');
        return writeInteger(out, Math.abs(unscaled - whole * one), scale);
    }

    /// As `yyyy-MM-dd`, for a year from 0 to 9999.
    public static TextWriter writeDate(TextWriter out, int year, int month, int day) {
        long digits = eightDigits(year * 10_000 + month * 100 + day) | ZEROS;
        long dashes = (long) '-' << 32 | (long) '-' << 56;
        return out.appendWord(digits & 0xFFFFFFFFL | digits << 8 & 0xFFFFL << 40 | dashes, 8)
                .appendWord(digits >>> 48, 2);
    }

    /// As `Float.toString`.
    public static TextWriter writeFloat(TextWriter out, float number) {
        return out.appendAscii(out.draft().append(number));
    }

    /// As `Double.toString`.
    public static TextWriter writeDouble(TextWriter out, double number) {
        double magnitude = Math.abs(number);
        if (!(magnitude >= 1e-3 && magnitude < 1e7)) {
            return out.appendAscii(out.draft().append(number));
        }
        writeInteger(number < 0 ? out.append('-') : out, (long) magnitude, 1).append('.');
        // No two numbers of up to 15 digits are the same double, so one that reads back as it is its shortest form.
        long scaled = (long) (magnitude * EIGHT_DIGITS + 0.5);
        if ((double) scaled / EIGHT_DIGITS != magnitude) {
            return writeLongFraction(out, magnitude);
        }
        long fraction = eightDigits((int) (scaled % EIGHT_DIGITS));
        return out.appendWord(fraction | ZEROS, Long.BYTES - (Long.numberOfLeadingZeros(fraction | 1) >>> 3));
    }

    private static TextWriter writeLongFraction(TextWriter out, double magnitude) {
        int places = ShortestDecimal.places(magnitude);
        long whole = ((long) magnitude) * 10 * Int128.powerOfTen(places - 1);
        long fraction = ShortestDecimal.digits(magnitude, places) - whole;
        long last = eightDigits((int) (fraction % EIGHT_DIGITS));
        int end = writeInteger(out, fraction / EIGHT_DIGITS, places - Long.BYTES)
                .appendWord(last | ZEROS, Long.BYTES - (Long.numberOfLeadingZeros(last) >>> 3))
                .position();
        while (out.data()[end - 1] == '0') {
            end--;
        }
        return out.rewind(end);
    }

    private static long eightDigits(int number) {
        int upper = number / 10_000;
        return FOUR_DIGITS[upper] | (long) FOUR_DIGITS[number - upper * 10_000] << 32;
    }
}
