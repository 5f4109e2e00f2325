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
        for (int start = 0; start < count; start += 64) {
            long word = 0;
            for (int i = start, end = Math.min(count, start + 64); i < end; i++) {
                word |= (bitmap[rows[i] >>> 6] >>> rows[i] & 1) << i;
            }
            taken[start >>> 6] = word;
            any |= word;
        }
        return any == 0 ? null : taken;
    }
}
