package dev.vonk.formats.parquet.read;

import dev.vonk.formats.buffer.LittleEndian;

/// Adds up bit-packed numbers without unpacking each. They start `bit` bits after `data[at]`.
final class PackedSums {
    /// What a load holds, whichever bit of a byte it starts at.
    private static final int WORD_BITS = 56;
    /// From this width on, a number's width again is room for the carries of [#MOST_WORDS] sums.
    private static final int CARRY_BITS = 7;

    private static final int MOST_WORDS = 1 << CARRY_BITS;

    private PackedSums() {}

    static long get(byte[] data, int at, int bit, int width) {
        long word = word(data, at, bit);
        if (width > WORD_BITS) {
            word |= (long) data[at + (bit >>> 3) + 8] << 1 << 63 - (bit & 7);
        }
        return width == Long.SIZE ? word : word & (1L << width) - 1;
    }

    static long sum(byte[] data, int at, int bit, int width, int count) {
        if (width == 0) {
            return 0;
        }
        int perWord = width < CARRY_BITS ? WORD_BITS / width : width <= 14 ? 4 : 2;
        int words = width <= 28 ? count / perWord : 0;
        long total = width < CARRY_BITS
                ? sumByPlanes(data, at, bit, width, perWord, words)
                : sumByLanes(data, at, bit, width, perWord, words);
        for (int i = words * perWord; i < count; i++) {
            total += get(data, at, bit + i * width, width);
        }
        return total;
    }

    /// Counts the numbers' lowest bits, then their next, and so on.
    private static long sumByPlanes(byte[] data, int at, int bit, int width, int perWord, int words) {
        long lowest = ((1L << perWord * width) - 1) / ((1L << width) - 1);
        long total = 0;
        for (int plane = 0; plane < width; plane++) {
            long ones = 0;
            for (int i = 0; i < words; i++) {
                ones += Long.bitCount(word(data, at, bit + i * perWord * width) & lowest << plane);
            }
            total += ones << plane;
        }
        return total;
    }

    /// The even numbers of each word and the odd ones are added apart, which leaves each room to carry into.
    private static long sumByLanes(byte[] data, int at, int bit, int width, int perWord, int words) {
        long mask = ((1L << width) - 1) * (perWord == 4 ? 1 + (1L << 2 * width) : 1);
        long lane = (1L << 2 * width) - 1;
        long total = 0;
        for (int left = words; left > 0; left -= MOST_WORDS) {
            long even = 0;
            long odd = 0;
            for (int i = Math.min(left, MOST_WORDS); i > 0; i--, bit += perWord * width) {
                long word = word(data, at, bit);
                even += word & mask;
                odd += word >>> width & mask;
            }
            total += (even & lane) + (odd & lane) + (even >>> 2 * width) + (odd >>> 2 * width);
        }
        return total;
    }

    private static long word(byte[] data, int at, int bit) {
        return LittleEndian.getLong(data, at + (bit >>> 3)) >>> (bit & 7);
    }
}
