package dev.vonk.functions.row;

/// The digits that `Double.toString` prints for a number from 0.001 up to 10,000,000. In that range a double times the
/// power of ten that it needs fits 128 bits, so nothing is approximated.
final class ShortestDecimal {
    private static final int SIGNIFICAND_BITS = 52;

    private ShortestDecimal() {}

    /// The number of decimal places, 9 to 19, at which neighbouring doubles are 1 to 10 units apart.
    static int places(double magnitude) {
        return (fractionBits(magnitude) * 1233 >> 12) + 1;
    }

    /// In units of the last of those places. Only one multiple of ten can read back as the double, and it is the
    /// shortest if it does. Otherwise the nearest number is.
    static long digits(double magnitude, int places) {
        long significand =
                Double.doubleToRawLongBits(magnitude) & (1L << SIGNIFICAND_BITS) - 1 | 1L << SIGNIFICAND_BITS;
        // The gap between doubles, in units of 2 to the power of -shift. It is odd, so no bound is ever met exactly.
        long gap = 5 * (Int128.powerOfTen(places - 1) >>> places - 1);
        int shift = fractionBits(magnitude) - places;
        long low = significand * gap;
        long whole = Math.multiplyHigh(significand, gap) << -shift | low >>> shift;
        long fraction = low & (1L << shift) - 1;
        long lastDigit = whole % 10;
        long below = (lastDigit << shift) + fraction;
        long above = (10L << shift) - below;
        long nearest = whole + (fraction + (1L << shift - 1) - 1 + (whole & 1) >>> shift);
        long tens = whole - lastDigit + (10 & above - below >> 63);
        return nearest + (tens - nearest & 2 * Math.min(below, above) - gap >> 63);
    }

    private static int fractionBits(double magnitude) {
        return SIGNIFICAND_BITS - Math.getExponent(magnitude);
    }
}
