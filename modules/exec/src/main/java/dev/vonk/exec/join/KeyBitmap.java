package dev.vonk.exec.join;

import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import org.jspecify.annotations.Nullable;

/// The exact set of some integer keys: bit `key - min` is set for each. One clear bit follows the last, and every key
/// out of range is sent there, so a lookup needs no branch.
public record KeyBitmap(long min, int span, long[] bits) {
    private static final int MOST_BITS = 1 << 30;
    /// Below this size a bitmap is cheap however few keys it holds.
    private static final int CHEAP_BITS = 1 << 22;
    private static final int MOST_BITS_PER_KEY = 1 << 10;

    /// Null if the keys are too thinly spread for a bitmap to pay.
    static @Nullable KeyBitmap of(LongVector key, Selection rows, KeyRange range) {
        if (!pays(range, rows.count())) {
            return null;
        }
        KeyBitmap set = empty(range);
        set.add(key, rows);
        return set;
    }

    static boolean pays(KeyRange range, long keys) {
        return Long.compareUnsigned(
                        range.max() - range.min(), Math.clamp(MOST_BITS_PER_KEY * keys, CHEAP_BITS, MOST_BITS))
                < 0;
    }

    static KeyBitmap empty(KeyRange range) {
        int span = (int) (range.max() - range.min()) + 1;
        return new KeyBitmap(range.min(), span, new long[Bitmaps.words(span + 1)]);
    }

    void add(LongVector key, Selection rows) {
        long[] values = key.values();
        for (int i = 0; i < rows.count(); i++) {
            Bitmaps.set(bits, (int) (values[rows.rows()[i]] - min));
        }
    }

    /// Whether it holds every key of its range, as do the keys of a whole dimension or of a span of days.
    public boolean isFull() {
        int word = 0;
        while (bits[word] == -1) {
            word++;
        }
        return word == span >>> 6 && bits[word] == (1L << span) - 1;
    }

    /// The bit that stands for `key`.
    int position(long key) {
        long offset = key - min;
        long outside = (offset | span - 1 - offset) >> 63;
        return (int) (offset & ~outside | span & outside);
    }

    /// False only if no key lies between these two.
    boolean mayHoldAnyOf(long least, long greatest) {
        int last = position(Math.min(greatest, min + span - 1)) >>> 6;
        for (int word = position(Math.max(least, min)) >>> 6; word <= last; word++) {
            if (bits[word] != 0) {
                return true;
            }
        }
        return false;
    }
}
