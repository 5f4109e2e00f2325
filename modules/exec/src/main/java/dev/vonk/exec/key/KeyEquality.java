package dev.vonk.exec.key;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
        for (int i = 0; i < keys.size(); i++) {
            compare(keys.get(i), rows, count, stored.get(i), entries, differences);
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

    /// Sets some bit of `differences[i]` if the row `rows[i]` differs in this column.
    private static void compare(
            FlatVector key, int[] rows, int count, FlatVector stored, int[] entries, long[] differences) {
        long[] nulls = key.nulls();
        long[] storedNulls = stored.nulls();
        if (nulls != null || storedNulls != null) {
            for (int i = 0; i < count; i++) {
                differences[i] |= bit(nulls, rows[i]) ^ bit(storedNulls, entries[rows[i]]);
            }
        }
        if (key instanceof LongVector left && stored instanceof LongVector right) {
            long[] leftValues = left.values();
            long[] rightValues = right.values();
            for (int i = 0; i < count; i++) {
                differences[i] |= (leftValues[rows[i]] ^ rightValues[entries[rows[i]]]) & bit(nulls, rows[i]) - 1;
            }
        } else if (key instanceof BytesVector left && stored instanceof BytesVector right) {
            compareEnds(left, rows, count, right, entries, differences);
            for (int i = 0; i < count; i++) {
                if (bit(nulls, rows[i]) == 0 && !bytesEqual(left, rows[i], right, entries[rows[i]])) {
                    differences[i] = 1;
                }
            }
        } else {
            for (int i = 0; i < count; i++) {
                if (!equal(key, rows[i], stored, entries[rows[i]])) {
                    differences[i] = 1;
                }
            }
        }
    }

    /// A first look at both ends of each string. It has no branch, so the cache misses of many rows overlap.
    private static void compareEnds(
            BytesVector key, int[] rows, int count, BytesVector stored, int[] entries, long[] differences) {
        if (stored.data().length < LEAST_BYTES_OUTSIDE_CACHE || key.data().length == 0) {
            return;
        }
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int present = -key.lengths()[row] >> 31 & (int) bit(key.nulls(), row) - 1;
            differences[i] |= (ends(key, row) ^ ends(stored, entries[row])) & present;
        }
    }

    /// The first and the last byte. For an empty string they are any two.
    private static int ends(BytesVector strings, int row) {
        int last = strings.starts()[row] + strings.lengths()[row] - 1;
        last &= ~(last >> 31);
        return strings.data()[Math.min(strings.starts()[row], last)] << 8 ^ strings.data()[last];
    }

    private static long bit(long @Nullable [] bitmap, int index) {
        return bitmap == null ? 0 : bitmap[index >>> 6] >>> index & 1;
    }

    private static boolean equal(FlatVector left, int leftRow, FlatVector right, int rightRow) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return left.isNull(leftRow) && right.isNull(rightRow);
        }
        return switch (left) {
            case LongVector _, Int128Vector _ -> KeyOrder.compareIntegers(left, leftRow, right, rightRow) == 0;
            case BytesVector bytes -> bytesEqual(bytes, leftRow, (BytesVector) right, rightRow);
            case StructVector struct -> rowsEqual(struct.fields(), leftRow, ((StructVector) right).fields(), rightRow);
            case ListVector lists -> listsEqual(lists, leftRow, (ListVector) right, rightRow);
        };
    }

    private static boolean bytesEqual(BytesVector left, int leftRow, BytesVector right, int rightRow) {
        int length = left.lengths()[leftRow];
        int leftStart = left.starts()[leftRow];
        int rightStart = right.starts()[rightRow];
        if (length != right.lengths()[rightRow]) {
            return false;
        }
        if (length < Long.BYTES) {
            return KeyHash.shortWord(left.data(), leftStart, length)
                    == KeyHash.shortWord(right.data(), rightStart, length);
        }
        if (length <= 4 * Long.BYTES) {
            // Words that overlap cover any length, far sooner than a call would.
            int last = length - Long.BYTES;
            long difference =
                    KeyHash.word(left.data(), leftStart + last) ^ KeyHash.word(right.data(), rightStart + last);
            for (int at = 0; at < last; at += Long.BYTES) {
                difference |= KeyHash.word(left.data(), leftStart + at) ^ KeyHash.word(right.data(), rightStart + at);
            }
            return difference == 0;
        }
        return Arrays.equals(left.data(), leftStart, leftStart + length, right.data(), rightStart, rightStart + length);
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
