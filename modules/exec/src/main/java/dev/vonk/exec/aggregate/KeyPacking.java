package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Several fixed-width keys as the fields of one word, the first of them highest. A field holds its key's distance
/// from a base, or all ones for null.
record KeyPacking(List<Field> fields) {
    private static final int WORD_BITS = 62;

    record Field(long base, int bits) {
        long nullCode() {
            return (1L << bits) - 1;
        }

        boolean holds(long value) {
            return Long.compareUnsigned(value - base, nullCode()) < 0;
        }
    }

    /// Has no room at all.
    static KeyPacking none(int keys) {
        return new KeyPacking(Collections.nCopies(keys, new Field(0, 0)));
    }

    /// Null if some value has no room in its field.
    long @Nullable [] pack(List<? extends Vector> keys, int size, Scratch scratch) {
        long[] words = scratch.longs(size);
        Arrays.fill(words, 0, size, 0);
        for (int key = 0; key < keys.size(); key++) {
            Field field = fields.get(key);
            LongVector column = (LongVector) keys.get(key);
            long[] values = column.values();
            if (column.nulls() != null) {
                values = scratch.longs(size);
                System.arraycopy(column.values(), 0, values, 0, size);
                Bitmaps.fillAt(column.nulls(), values, size, field.base);
            }
            if (!append(values, size, field, words)) {
                return null;
            }
            if (column.nulls() != null) {
                Selection nulls = Selection.ofBits(column.nulls(), size, scratch);
                for (int i = 0; i < nulls.count(); i++) {
                    words[nulls.rows()[i]] |= field.nullCode();
                }
            }
        }
        return words;
    }

    private static boolean append(long[] values, int size, Field field, long[] words) {
        long base = field.base;
        long greatest = field.nullCode() - 1;
        int bits = field.bits;
        long outside = 0;
        for (int i = 0; i < size; i++) {
            long code = values[i] - base;
            outside |= code | greatest - code;
            words[i] = words[i] << bits | code;
        }
        return outside >= 0;
    }

    List<Vector> unpack(long[] words, int size) {
        Vector[] keys = new Vector[fields.size()];
        for (int key = keys.length - 1, shift = 0; key >= 0; shift += fields.get(key--).bits) {
            keys[key] = unpack(words, size, fields.get(key), shift);
        }
        return List.of(keys);
    }

    private static LongVector unpack(long[] words, int size, Field field, int shift) {
        long base = field.base;
        long mask = field.nullCode();
        long[] values = new long[size];
        long carries = 0;
        for (int i = 0; i < size; i++) {
            long code = words[i] >>> shift & mask;
            values[i] = base + code;
            carries |= code + 1;
        }
        if (carries <= mask) {
            return new LongVector(values, null, size);
        }
        long[] nulls = new long[Bitmaps.words(size)];
        for (int i = 0; i < size; i++) {
            nulls[i >>> 6] |= values[i] - base + 1 >>> field.bits << i;
        }
        return new LongVector(values, nulls, size);
    }

    /// A packing for both lists of keys, or null if no word holds them. A field that was outgrown gets at least
    /// `growth` more bits, on the side where it ended.
    @Nullable
    KeyPacking widened(List<Vector> known, List<FlatVector> more, int growth) {
        List<Field> wider = new ArrayList<>();
        int total = 0;
        for (int key = 0; key < fields.size(); key++) {
            long[] ends = {Long.MAX_VALUE, Long.MIN_VALUE};
            extend(ends, (LongVector) known.get(key));
            extend(ends, (LongVector) more.get(key));
            Field field = ends[0] > ends[1] ? new Field(0, 1) : fieldFor(ends[0], ends[1], fields.get(key), growth);
            wider.add(field);
            total += field.bits;
        }
        return total <= WORD_BITS ? new KeyPacking(wider) : null;
    }

    private static Field fieldFor(long least, long greatest, Field old, int growth) {
        long span = greatest - least;
        if (span >>> WORD_BITS != 0) {
            return new Field(least, Long.SIZE);
        } else if (old.holds(least) && old.holds(greatest)) {
            return old;
        }
        int needed = Long.SIZE - Long.numberOfLeadingZeros(span + 1);
        int bits = Math.max(needed, old.bits == 0 ? 0 : old.bits + growth);
        long spare = (1L << bits) - 2 - span;
        return new Field(least - (old.holds(least) ? 0 : old.holds(greatest) ? spare : spare / 2), bits);
    }

    private static void extend(long[] ends, LongVector key) {
        long[] values = key.values();
        for (int i = 0; i < key.size(); i++) {
            if (!key.isNull(i)) {
                ends[0] = Math.min(ends[0], values[i]);
                ends[1] = Math.max(ends[1], values[i]);
            }
        }
    }
}
