package dev.vonk.exec.key;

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
            List<FlatVector> keys, int[] rows, int count, List<FlatVector> stored, int[] entries) {
        // Hashes have matched already, so nearly always all are equal. Establish that a column at a time.
        boolean allEqual = true;
        for (int i = 0; allEqual && i < keys.size(); i++) {
            allEqual = allEqual(keys.get(i), rows, count, stored.get(i), entries);
        }
        int unequal = 0;
        for (int i = 0; !allEqual && i < count; i++) {
            if (!rowsEqual(keys, rows[i], stored, entries[rows[i]])) {
                rows[unequal++] = rows[i];
            }
        }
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

    private static boolean allEqual(FlatVector key, int[] rows, int count, FlatVector stored, int[] entries) {
        long[] nulls = key.nulls();
        long[] storedNulls = stored.nulls();
        if (nulls != null || storedNulls != null) {
            long differs = 0;
            for (int i = 0; i < count; i++) {
                differs |= bit(nulls, rows[i]) ^ bit(storedNulls, entries[rows[i]]);
            }
            if (differs != 0) {
                return false;
            }
        }
        if (key instanceof LongVector left && stored instanceof LongVector right) {
            long[] leftValues = left.values();
            long[] rightValues = right.values();
            long difference = 0;
            for (int i = 0; i < count; i++) {
                difference |= (leftValues[rows[i]] ^ rightValues[entries[rows[i]]]) & bit(nulls, rows[i]) - 1;
            }
            return difference == 0;
        }
        boolean equal = true;
        if (key instanceof BytesVector left && stored instanceof BytesVector right) {
            equal = endsEqual(left, rows, count, right, entries);
            for (int i = 0; i < count; i++) {
                equal &= bit(nulls, rows[i]) != 0 || bytesEqual(left, rows[i], right, entries[rows[i]]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                equal &= equal(key, rows[i], stored, entries[rows[i]]);
            }
        }
        return equal;
    }

    /// A first look at both ends of each string. It has no branch, so the cache misses of many rows overlap.
    private static boolean endsEqual(BytesVector key, int[] rows, int count, BytesVector stored, int[] entries) {
        if (stored.data().length < LEAST_BYTES_OUTSIDE_CACHE || key.data().length == 0) {
            return true;
        }
        int difference = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            int present = -key.lengths()[row] >> 31 & (int) bit(key.nulls(), row) - 1;
            difference |= (ends(key, row) ^ ends(stored, entries[row])) & present;
        }
        return difference == 0;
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
