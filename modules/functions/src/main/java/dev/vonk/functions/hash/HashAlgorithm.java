package dev.vonk.functions.hash;

import dev.vonk.data.vector.ByteWords;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// The two algorithms behind `hash` and `xxhash64`. Each takes the hash so far as its seed.
public enum HashAlgorithm {
    /// MurmurHash3 of 32 bits, except that Spark mixes each trailing byte as a word of its own.
    MURMUR3 {
        @Override
        public long ofInt(int value, long seed) {
            return finish(mix((int) seed, value), 4);
        }

        @Override
        public long ofLong(long value, long seed) {
            return finish(mix(mix((int) seed, (int) value), (int) (value >>> 32)), 8);
        }

        @Override
        public long ofBytes(byte[] data, int start, int length, long seed) {
            int hash = (int) seed;
            int at = start;
            for (; at + 4 <= start + length; at += 4) {
                hash = mix(hash, (int) INTS.get(data, at));
            }
            for (; at < start + length; at++) {
                hash = mix(hash, data[at]);
            }
            return finish(hash, length);
        }

        private static int mix(int hash, int word) {
            return Integer.rotateLeft(hash ^ Integer.rotateLeft(word * 0xCC9E2D51, 15) * 0x1B873593, 13) * 5
                    + 0xE6546B64;
        }

        private static int finish(int mixed, int length) {
            int hash = mixed ^ length;
            hash = (hash ^ hash >>> 16) * 0x85EBCA6B;
            hash = (hash ^ hash >>> 13) * 0xC2B2AE35;
            return hash ^ hash >>> 16;
        }
    },

    XXH64 {
        private static final long PRIME_1 = 0x9E3779B185EBCA87L;
        private static final long PRIME_2 = 0xC2B2AE3D27D4EB4FL;
        private static final long PRIME_3 = 0x165667B19E3779F9L;
        private static final long PRIME_4 = 0x85EBCA77C2B2AE63L;
        private static final long PRIME_5 = 0x27D4EB2F165667C5L;

        @Override
        public long ofInt(int value, long seed) {
            return finish(mixInt(seed + PRIME_5 + 4, value));
        }

        @Override
        public long ofLong(long value, long seed) {
            return finish(mixLong(seed + PRIME_5 + 8, value));
        }

        @Override
        public long ofBytes(byte[] data, int start, int length, long seed) {
            int at = start + (length & -32);
            long hash = (length < 32 ? seed + PRIME_5 : stripes(data, start, at, seed)) + length;
            for (; at + 8 <= start + length; at += 8) {
                hash = mixLong(hash, ByteWords.get(data, at));
            }
            if (at + 4 <= start + length) {
                hash = mixInt(hash, (int) INTS.get(data, at));
                at += 4;
            }
            for (; at < start + length; at++) {
                hash = Long.rotateLeft(hash ^ (data[at] & 0xFF) * PRIME_5, 11) * PRIME_1;
            }
            return finish(hash);
        }

        private static long stripes(byte[] data, int from, int to, long seed) {
            long first = seed + PRIME_1 + PRIME_2;
            long second = seed + PRIME_2;
            long third = seed;
            long fourth = seed - PRIME_1;
            for (int at = from; at < to; at += 32) {
                first = round(first, ByteWords.get(data, at));
                second = round(second, ByteWords.get(data, at + 8));
                third = round(third, ByteWords.get(data, at + 16));
                fourth = round(fourth, ByteWords.get(data, at + 24));
            }
            long hash = Long.rotateLeft(first, 1)
                    + Long.rotateLeft(second, 7)
                    + Long.rotateLeft(third, 12)
                    + Long.rotateLeft(fourth, 18);
            return merge(merge(merge(merge(hash, first), second), third), fourth);
        }

        private static long round(long lane, long word) {
            return Long.rotateLeft(lane + word * PRIME_2, 31) * PRIME_1;
        }

        private static long merge(long hash, long lane) {
            return (hash ^ round(0, lane)) * PRIME_1 + PRIME_4;
        }

        private static long mixLong(long hash, long word) {
            return Long.rotateLeft(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
        }

        private static long mixInt(long hash, int word) {
            return Long.rotateLeft(hash ^ Integer.toUnsignedLong(word) * PRIME_1, 23) * PRIME_2 + PRIME_3;
        }

        private static long finish(long mixed) {
            long hash = (mixed ^ mixed >>> 33) * PRIME_2;
            hash = (hash ^ hash >>> 29) * PRIME_3;
            return hash ^ hash >>> 32;
        }
    };

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    public abstract long ofInt(int value, long seed);

    public abstract long ofLong(long value, long seed);

    public abstract long ofBytes(byte[] data, int start, int length, long seed);
}
