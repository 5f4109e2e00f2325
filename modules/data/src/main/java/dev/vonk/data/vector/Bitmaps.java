package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Bitmaps in `long` arrays, least significant bit first. An absent bitmap has no bit set.
public final class Bitmaps {
    private Bitmaps() {}

    public static int words(int bits) {
        return (bits + 63) >>> 6;
    }

    /// A bitmap whose first `bits` bits are set.
    public static long[] full(int bits, Scratch scratch) {
        long[] bitmap = scratch.bitmap(bits);
        Arrays.fill(bitmap, 0, bits >>> 6, -1L);
        if (bits % Long.SIZE != 0) {
            bitmap[bits >>> 6] = (1L << bits) - 1;
        }
        return bitmap;
    }

    public static boolean get(long[] bitmap, int index) {
        return (bitmap[index >>> 6] >>> index & 1) != 0;
    }

    public static void set(long[] bitmap, int index) {
        bitmap[index >>> 6] |= 1L << index;
    }

    /// The first set bit in `from..end`, or `end`.
    public static int next(long[] bitmap, int from, int end) {
        for (int at = from; at < end; at = (at | 63) + 1) {
            long rest = bitmap[at >>> 6] >>> at;
            if (rest != 0) {
                return Math.min(end, at + Long.numberOfTrailingZeros(rest));
            }
        }
        return end;
    }

    /// Puts `value` into those of `values[0..size)` whose bit is set.
    public static void fillAt(long @Nullable [] bitmap, long[] values, int size, long value) {
        for (int first = 0; bitmap != null && first < size; first += Long.SIZE) {
            for (long bits = word(bitmap, first, Math.min(size - first, Long.SIZE)); bits != 0; bits &= bits - 1) {
                values[first + Long.numberOfTrailingZeros(bits)] = value;
            }
        }
    }

    public static long @Nullable [] or(long @Nullable [] left, long @Nullable [] right, int bits, Scratch scratch) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        long[] either = scratch.longs(words(bits));
        for (int i = 0; i < words(bits); i++) {
            either[i] = left[i] | right[i];
        }
        return either;
    }

    /// The bits at `rows[0..count)`, or no bitmap if none of them is set.
    public static long @Nullable [] take(long @Nullable [] bitmap, int[] rows, int count, Scratch scratch) {
        if (bitmap == null) {
            return null;
        }
        long[] taken = scratch.longs(words(count));
        long any = 0;
        for (int start = 0; start < count; start += Long.SIZE) {
            long word = word(bitmap, rows, start, Math.min(count - start, Long.SIZE));
            taken[start >>> 6] = word;
            any |= word;
        }
        return any == 0 ? null : taken;
    }

    /// The bits `from..from + count`, or no bitmap if none of them is set.
    public static long @Nullable [] slice(long @Nullable [] bitmap, int from, int count, Scratch scratch) {
        if (bitmap == null) {
            return null;
        }
        long[] sliced = scratch.longs(words(count));
        long any = 0;
        for (int start = 0; start < count; start += Long.SIZE) {
            long word = word(bitmap, from + start, Math.min(count - start, Long.SIZE));
            sliced[start >>> 6] = word;
            any |= word;
        }
        return any == 0 ? null : sliced;
    }

    /// A bit for each of `size` flags, which are 1 or 0, or no bitmap if all are 0.
    public static long @Nullable [] ofFlags(int[] flags, int size, Scratch scratch) {
        long[] bitmap = scratch.longs(words(size));
        long any = 0;
        for (int first = 0; first < size; first += Long.SIZE) {
            bitmap[first >>> 6] = ofFlags(flags, first, Math.min(size - first, Long.SIZE));
            any |= bitmap[first >>> 6];
        }
        return any == 0 ? null : bitmap;
    }

    /// The same for at most 64 of them.
    static long ofFlags(int[] flags, int first, int count) {
        long bits = 0;
        if (count == Long.SIZE) {
            for (int i = first; i < first + Long.SIZE; i += 8) {
                int low = flags[i] + 2 * flags[i + 1] + 4 * (flags[i + 2] + 2 * flags[i + 3]);
                int high = flags[i + 4] + 2 * flags[i + 5] + 4 * (flags[i + 6] + 2 * flags[i + 7]);
                bits = bits >>> 8 | (long) (low + 16 * high) << 56;
            }
            return bits;
        }
        for (int i = 0; i < count; i++) {
            bits |= (long) flags[first + i] << i;
        }
        return bits;
    }

    /// The bits at `rows[from..from + count)`, for at most 64 rows.
    static long word(long[] bitmap, int[] rows, int from, int count) {
        long word = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            word |= (bitmap[row >>> 6] >>> row & 1) << i;
        }
        return word;
    }

    /// The bits `from..from + count`, of which there are 1 to 64.
    static long word(long[] bitmap, int from, int count) {
        long next = bitmap[from + count - 1 >>> 6] << 1 << ~from;
        return (bitmap[from >>> 6] >>> from | next) & -1L >>> -count;
    }
}
