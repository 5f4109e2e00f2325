package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/// Some rows of a batch: `rows[0..count)`, ascending and with no repeats.
public record Selection(int[] rows, int count) {
    private static final int MOST_ROWS_KEPT = 1 << 20;

    private static volatile int[] identity = new int[0];
    /// One as long as a join's table must not outlive it for good.
    private static volatile WeakReference<int[]> longIdentity = new WeakReference<>(new int[0]);

    /// The rows `0..count`. The array is shared: do not write to it.
    public static Selection all(int count) {
        int[] rows = identity;
        return new Selection(rows.length < count ? longerIdentity(count) : rows, count);
    }

    private static int[] longerIdentity(int count) {
        int[] rows = longIdentity.get();
        if (rows != null && rows.length >= count) {
            return rows;
        }
        rows = new int[Math.max(count, 1 << 13)];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = i;
        }
        if (count <= MOST_ROWS_KEPT) {
            identity = rows;
        } else {
            longIdentity = new WeakReference<>(rows);
        }
        return rows;
    }

    /// The rows among `0..size` whose bit in `nulls` is clear.
    public static Selection notNull(long @Nullable [] nulls, int size, Scratch scratch) {
        return nulls == null ? all(size) : ofBits(nulls, -1, size, scratch);
    }

    /// The rows among `0..size` whose bit is set.
    public static Selection ofBits(long[] bits, int size, Scratch scratch) {
        return ofBits(bits, 0, size, scratch);
    }

    private static Selection ofBits(long[] bits, long flip, int size, Scratch scratch) {
        int[] rows = scratch.ints(size);
        int count = 0;
        for (int first = 0; first < size; first += Long.SIZE) {
            long inRange = size - first < Long.SIZE ? (1L << size) - 1 : -1;
            count = append((bits[first >>> 6] ^ flip) & inRange, first, rows, count);
        }
        return new Selection(rows, count);
    }

    /// The rows among `0..size` whose flag is 1 and not 0. The selection takes the array over.
    ///
    /// A loop that only sets flags becomes vector instructions, which one that appends rows cannot. The two steps
    /// together take a quarter of that one's time where few rows pass, and no more where all do.
    public static Selection ofFlags(int[] flags, int size) {
        int count = 0;
        for (int first = 0; first < size; first += Long.SIZE) {
            count = append(Bitmaps.ofFlags(flags, first, Math.min(size - first, Long.SIZE)), first, flags, count);
        }
        return new Selection(flags, count);
    }

    /// Puts `first + bit` for each set bit after the `count` rows there are, and returns the new count.
    private static int append(long bits, int first, int[] rows, int count) {
        int end = count + Long.bitCount(bits);
        if (bits == -1) {
            for (int i = 0; i < Long.SIZE; i++) {
                rows[count + i] = first + i;
            }
            return end;
        }
        for (int at = count; at < end; at++) {
            rows[at] = first + Long.numberOfTrailingZeros(bits);
            bits &= bits - 1;
        }
        return end;
    }

    public boolean isAll(int size) {
        return count == size;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /// Those of these rows whose bit in `nulls` is clear.
    public Selection withoutNulls(long @Nullable [] nulls, Scratch scratch) {
        if (nulls == null) {
            return this;
        }
        int[] kept = scratch.ints(count);
        int size = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            kept[size] = row;
            size += (int) (~nulls[row >>> 6] >>> row) & 1;
        }
        return new Selection(kept, size);
    }

    /// Narrows this by `kept`, which picks among the selected rows: its row 0 is this selection's first.
    public Selection narrow(Selection kept, Scratch scratch) {
        if (kept.count == count) {
            return this;
        }
        return rows[count - 1] == count - 1
                ? kept
                : new Selection(Gather.ints(rows, kept.rows, kept.count, scratch), kept.count);
    }
}
