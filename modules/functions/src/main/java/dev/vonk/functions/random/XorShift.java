package dev.vonk.functions.random;

import dev.vonk.functions.hash.HashAlgorithm;
import dev.vonk.functions.kernel.Site;
/// Marsaglia's xorshift generator, seeded and read as Spark does, so that a seed gives the same numbers here.

public final class XorShift {
    private static final int SCRAMBLING_SEED = 0x3C074A61;

    private long state;
    private double spareGaussian = Double.NaN;

    public XorShift(long seed) {
        long bytes = Long.reverseBytes(seed);
        long low = HashAlgorithm.MURMUR3.ofLong(bytes, SCRAMBLING_SEED);
        state = HashAlgorithm.MURMUR3.ofLong(bytes, low) << 32 | low & 0xFFFFFFFFL;
    }

    /// For a call whose first argument is its seed.
    static XorShift of(Site site) {
        return new XorShift((Long) site.constant(0) + site.partition());
    }

    public double nextDouble() {
        return (double) ((next(26) << 27) + next(27)) * 0x1p-53;
    }

    /// Marsaglia's polar method, which gives two numbers at a time.
    double nextGaussian() {
        double result = spareGaussian;
        spareGaussian = Double.NaN;
        while (Double.isNaN(result)) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square < 1 && square > 0) {
                double factor = StrictMath.sqrt(-2 * StrictMath.log(square) / square);
                result = x * factor;
                spareGaussian = y * factor;
            }
        }
        return result;
    }

    int nextInt() {
        return (int) next(32);
    }

    private long next(int bits) {
        state ^= state << 21;
        state ^= state >>> 35;
        state ^= state << 4;
        return state & (1L << bits) - 1;
    }
}
