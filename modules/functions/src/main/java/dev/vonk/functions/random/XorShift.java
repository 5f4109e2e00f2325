package dev.vonk.functions.random;

import dev.vonk.functions.hash.HashAlgorithm;
import dev.vonk.functions.kernel.Site;
/// Marsaglia's xorshift generator, seeded and read as Spark does, so that a seed gives the same numbers here.

public final class XorShift {
    private static final int SCRAMBLING_SEED = 0x3C074A61;

    private long state;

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

    private long next(int bits) {
        state ^= state << 21;
        state ^= state >>> 35;
        state ^= state << 4;
        return state & (1L << bits) - 1;
    }
}
