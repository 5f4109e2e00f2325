package dev.vonk.functions.row;

import dev.vonk.data.vector.ByteWords;

/// Looks at eight bytes at a time, which spares a branch for each byte. A test marks a byte by its high bit.
/// The first mark is exact, and later ones may be wrong.
public final class Words {
    public static final long HIGH_BITS = 0x8080808080808080L;
    private static final long ONES = 0x0101010101010101L;

    private Words() {}

    /// The eight bytes from `at` on, with zeros past the end of the array.
    public static long at(byte[] data, int at) {
        return at <= data.length - Long.BYTES ? ByteWords.get(data, at) : ByteWords.head(data, at, data.length - at);
    }

    public static long repeated(int character) {
        return (character & 0xFFL) * ONES;
    }

    /// @param wanted from [#repeated]
    public static long equal(long word, long wanted) {
        long difference = word ^ wanted;
        return (difference - ONES) & ~difference & HIGH_BITS;
    }

    public static long below(long word, int ascii) {
        return (word - ascii * ONES) & ~word & HIGH_BITS;
    }

    public static int firstMarked(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /// The first position in `from..to` that holds either of two [#repeated] bytes, or `to`.
    public static int find(byte[] data, int from, int to, long one, long other) {
        for (int at = from; at < to; at += Long.BYTES) {
            long word = at(data, at);
            long marks = equal(word, one) | equal(word, other);
            if (marks != 0) {
                return Math.min(to, at + firstMarked(marks));
            }
        }
        return to;
    }

    /// The eight hexadecimal digits of a number, in the order of text.
    ///
    /// @param ten the digit after 9
    public static long hexDigits(int number, char ten) {
        long halves = (number & 0xFFFFL) << 32 | number >>> 16;
        long bytes = (halves << 16 | halves >>> 8) & 0x00FF00FF00FF00FFL;
        long digits = (bytes << 8 | bytes >>> 4) & 0xF * ONES;
        return digits + '0' * ONES + (digits + 6 * ONES >>> 4 & ONES) * (ten - '9' - 1);
    }
}
