package dev.vonk.exec.key;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ByteWords;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import java.util.Arrays;
import java.util.List;

/// Equality of normalised keys, under which null equals null.
public final class KeyEquality {
    private static final int LEAST_BYTES_OUTSIDE_CACHE = 1 << 20;

    private KeyEquality() {}

    /// Among `rows[0..count)`, finds those whose key differs from the stored key number `entries[row]`. It writes
    /// them to the start of `rows` and returns how many they are.
    public static int keepUnequal(
            List<FlatVector> keys, int[] rows, int count, List<FlatVector> stored, int[] entries, Scratch scratch) {
        long mark = scratch.mark();
        long[] differences = scratch.longs(count);
        Arrays.fill(differences, 0, count, 0);
        int[] storedRows = Gather.ints(entries, rows, count, scratch);
        for (int i = 0; i < keys.size(); i++) {
            compare(keys.get(i), rows, stored.get(i), storedRows, count, differences, scratch);
        }
        int unequal = 0;
        for (int i = 0; i < count; i++) {
            // Hashes have matched already, so this is rare.
            if (differences[i] != 0) {
                rows[unequal++] = rows[i];
            }
        }
        scratch.release(mark);
        return unequal;
    }

    public static boolean rowsEqual(
            List<? extends Vector> left, int leftRow, List<? extends Vector> right, int rightRow) {
        for (int i = 0; i < left.size(); i++) {
            if (!equal((FlatVector) left.get(i), leftRow, (FlatVector) right.get(i), rightRow)) {
                return false;
            }
        }
        return true;
    }

    /// Sets some bit of `differences[i]` if the rows `rows[i]` and `storedRows[i]` differ in this column.
    private static void compare(
            FlatVector key,
            int[] rows,
            FlatVector stored,
            int[] storedRows,
            int count,
            long[] differences,
            Scratch scratch) {
        long[] nulls = Bitmaps.take(key.nulls(), rows, count, scratch);
        long[] storedNulls = Bitmaps.take(stored.nulls(), storedRows, count, scratch);
        if (nulls == null && storedNulls == null) {
            compareEntries(key, rows, stored, storedRows, count, differences, scratch);
            return;
        }
        long[] own = scratch.longs(count);
        Arrays.fill(own, 0, count, 0);
        compareEntries(key, rows, stored, storedRows, count, own, scratch);
        Bitmaps.fillAt(nulls, own, count, 0);
        long[] unlike = scratch.longs(Bitmaps.words(count));
        for (int word = 0; word < Bitmaps.words(count); word++) {
            unlike[word] = (nulls == null ? 0 : nulls[word]) ^ (storedNulls == null ? 0 : storedNulls[word]);
        }
        Bitmaps.fillAt(unlike, own, count, 1);
        for (int i = 0; i < count; i++) {
            differences[i] |= own[i];
        }
    }

    /// The same, with any outcome where either is null.
    private static void compareEntries(
            FlatVector key,
            int[] rows,
            FlatVector stored,
            int[] storedRows,
            int count,
            long[] differences,
            Scratch scratch) {
        if (key instanceof LongVector left && stored instanceof LongVector right) {
            long[] leftValues = left.values();
            long[] rightValues = right.values();
            for (int i = 0; i < count; i++) {
                differences[i] |= leftValues[rows[i]] ^ rightValues[storedRows[i]];
            }
        } else if (key instanceof BytesVector left && stored instanceof BytesVector right) {
            if (right.data().length >= LEAST_BYTES_OUTSIDE_CACHE) {
                right.withNulls(null).take(storedRows, count, scratch).fetch(scratch);
            }
            for (int i = 0; i < count; i++) {
                differences[i] |= difference(left, rows[i], right, storedRows[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                differences[i] |= equal(key, rows[i], stored, storedRows[i]) ? 0 : 1;
            }
        }
    }

    private static boolean equal(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        boolean leftNull = Vectors.isNull(left, leftRow);
        boolean rightNull = Vectors.isNull(right, rightRow);
        if (leftNull || rightNull) {
            return leftNull && rightNull;
        }
        return switch (left) {
            case LongVector _, Int128Vector _ -> KeyOrder.compareIntegers(left, leftRow, right, rightRow) == 0;
            case BytesVector bytes -> difference(bytes, leftRow, (BytesVector) right, rightRow) == 0;
            case StructVector struct -> rowsEqual(struct.fields(), leftRow, ((StructVector) right).fields(), rightRow);
            case ListVector lists -> listsEqual(lists, leftRow, (ListVector) right, rightRow);
        };
    }

    /// Zero for equal strings.
    private static long difference(BytesVector left, int leftRow, BytesVector right, int rightRow) {
        int length = left.lengths()[leftRow];
        if (length != right.lengths()[rightRow]) {
            return 1;
        }
        byte[] one = left.data();
        byte[] other = right.data();
        int start = left.starts()[leftRow];
        int otherStart = right.starts()[rightRow];
        if (length < Long.BYTES) {
            return ByteWords.head(one, start, length) ^ ByteWords.head(other, otherStart, length);
        } else if (length <= 16) {
            return ByteWords.get(one, start) ^ ByteWords.get(other, otherStart)
                    | ByteWords.get(one, start + length - 8) ^ ByteWords.get(other, otherStart + length - 8);
        } else if (length <= 32) {
            // Words that overlap cover any length, far sooner than a call would.
            return pairDifference(one, start, other, otherStart)
                    | pairDifference(one, start + length - 16, other, otherStart + length - 16);
        }
        return Arrays.mismatch(one, start, start + length, other, otherStart, otherStart + length) + 1L;
    }

    private static long pairDifference(byte[] one, int start, byte[] other, int otherStart) {
        return ByteWords.get(one, start) ^ ByteWords.get(other, otherStart)
                | ByteWords.get(one, start + 8) ^ ByteWords.get(other, otherStart + 8);
    }

    private static boolean listsEqual(ListVector left, int leftRow, ListVector right, int rightRow) {
        boolean equal = left.lengths()[leftRow] == right.lengths()[rightRow];
        for (int i = 0; equal && i < left.lengths()[leftRow]; i++) {
            equal = equal(
                    (FlatVector) left.elements(),
                    left.starts()[leftRow] + i,
                    (FlatVector) right.elements(),
                    right.starts()[rightRow] + i);
        }
        return equal;
    }
}
