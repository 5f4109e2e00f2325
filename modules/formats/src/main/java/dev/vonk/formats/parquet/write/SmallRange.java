package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.DictionaryVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Held integers that lie close together, as ids into all the numbers of their range and a null. They are then written
/// with no hashing, and their nulls need not be put in order apart.
record SmallRange(int[] ids, LongVector range) implements RowSource {
    private static final int ROWS_PER_NUMBER = 16;

    /// Writes over `values`, unless their range is too large, and the result is null.
    static @Nullable SmallRange of(int[] values, long @Nullable [] nulls, int size) {
        int present = 0;
        while (nulls != null && present < size - 1 && Bitmaps.get(nulls, present)) {
            present++;
        }
        fillNulls(values, nulls, size, values[present]);
        int least = Integer.MAX_VALUE;
        int greatest = Integer.MIN_VALUE;
        for (int i = 0; i < size; i++) {
            least = Math.min(least, values[i]);
            greatest = Math.max(greatest, values[i]);
        }
        if ((long) greatest - least >= size / ROWS_PER_NUMBER) {
            return null;
        }
        int nullId = greatest - least + 1;
        for (int i = 0; i < size; i++) {
            values[i] -= least;
        }
        fillNulls(values, nulls, size, nullId);
        long[] numbers = new long[nullId + 1];
        long first = least;
        Arrays.setAll(numbers, id -> id == nullId ? 0 : first + id);
        if (nulls == null) {
            return new SmallRange(values, new LongVector(numbers, null, nullId));
        }
        long[] lastIsNull = new long[Bitmaps.words(nullId + 1)];
        Bitmaps.set(lastIsNull, nullId);
        return new SmallRange(values, new LongVector(numbers, lastIsNull, nullId + 1));
    }

    private static void fillNulls(int[] values, long @Nullable [] nulls, int size, int value) {
        for (int row = 0; nulls != null && (row = Bitmaps.next(nulls, row, size)) < size; row++) {
            values[row] = value;
        }
    }

    @Override
    public Vector take(int[] rows, int count, Scratch scratch) {
        return new DictionaryVector(range, Gather.ints(ids, rows, count, scratch), count);
    }

    @Override
    public Vector slice(int from, int count, Scratch scratch) {
        int[] some = scratch.ints(count);
        System.arraycopy(ids, from, some, 0, count);
        return new DictionaryVector(range, some, count);
    }
}
