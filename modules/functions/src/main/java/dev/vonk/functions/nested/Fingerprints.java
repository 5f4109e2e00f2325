package dev.vonk.functions.nested;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.kernel.Ordering;
import java.util.Arrays;

/// A number for each value that equal values share, so that a search compares few values in full.
final class Fingerprints {
    private Fingerprints() {}

    /// The result may be the vector's own array.
    static long[] of(Ordering ordering, FlatVector values, Scratch scratch) {
        long[] nulls = values.nulls();
        if (values instanceof LongVector longs && !ordering.floating() && nulls == null) {
            return longs.values();
        }
        int size = values.size();
        long[] prints = scratch.longs(size);
        switch (values) {
            case LongVector longs when ordering.floating() -> ofDoubles(longs.values(), size, prints);
            case LongVector longs -> System.arraycopy(longs.values(), 0, prints, 0, size);
            case Int128Vector wide -> System.arraycopy(wide.low(), 0, prints, 0, size);
            case BytesVector strings when ordering.collated() == null -> ofStrings(strings, prints);
            default -> Arrays.fill(prints, 0, size, 0);
        }
        for (int i = 0; nulls != null && i < size; i++) {
            prints[i] = Bitmaps.get(nulls, i) ? 0 : prints[i];
        }
        return prints;
    }

    private static void ofDoubles(long[] bits, int size, long[] prints) {
        for (int i = 0; i < size; i++) {
            prints[i] = Ordering.rank(Double.longBitsToDouble(bits[i]));
        }
    }

    private static void ofStrings(BytesVector strings, long[] prints) {
        for (int i = 0; i < strings.size(); i++) {
            prints[i] = strings.prefix(i) + strings.lengths()[i];
        }
    }
}
