package dev.vonk.functions.random;

import dev.vonk.functions.kernel.Site;

/// Matsumoto and Nishimura's MT19937, from which Spark draws its UUIDs and shuffles.
public final class MersenneTwister {
    private static final int SIZE = 624;
    private static final int SHIFT = 397;

    private final int[] state = new int[SIZE];
    private int next;

    /// For a call whose first argument is its seed.
    public MersenneTwister(Site site) {
        long seed = (Long) site.constant(0) + site.partition();
        state[0] = 19650218;
        for (int i = 1; i < SIZE; i++) {
            state[i] = 1812433253 * spread(state[i - 1]) + i;
        }
        for (int step = 0, i = 1; step < 2 * SIZE - 1; step++, i = i % (SIZE - 1) + 1) {
            state[i] = step < SIZE
                    ? (state[i] ^ spread(state[i - 1]) * 1664525) + (int) (step % 2 == 0 ? seed >>> 32 : seed + 1)
                    : (state[i] ^ spread(state[i - 1]) * 1566083941) - i;
            if (i == SIZE - 1) {
                state[0] = state[i];
            }
        }
        state[0] = Integer.MIN_VALUE;
    }

    long nextLong() {
        return (long) nextInt() << 32 | Integer.toUnsignedLong(nextInt());
    }

    /// From 0 up to `bound`, by the method that [java.util.Random#nextInt(int)] specifies.
    public int below(int bound) {
        int bits = nextInt() >>> 1;
        if (Integer.bitCount(bound) == 1) {
            return (int) ((long) bound * bits >> 31);
        }
        while (bits - bits % bound + (bound - 1) < 0) {
            bits = nextInt() >>> 1;
        }
        return bits % bound;
    }

    private int nextInt() {
        int joined = state[next] & Integer.MIN_VALUE | state[(next + 1) % SIZE] & Integer.MAX_VALUE;
        int value = state[(next + SHIFT) % SIZE] ^ joined >>> 1 ^ -(joined & 1) & 0x9908B0DF;
        state[next] = value;
        next = (next + 1) % SIZE;
        value ^= value >>> 11;
        value ^= value << 7 & 0x9D2C5680;
        value ^= value << 15 & 0xEFC60000;
        return value ^ value >>> 18;
    }

    private static int spread(int value) {
        return value ^ value >>> 30;
    }
}
