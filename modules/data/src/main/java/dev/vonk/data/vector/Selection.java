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
        if (nulls == null) {
            return all(size);
        }
        int[] rows = scratch.ints(size);
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += (int) (~nulls[i >>> 6] >>> i & 1);
        }
        return new Selection(rows, count);
    }

    public boolean isAll(int size) {
        return count == size;
    }

    public boolean isEmpty() {
        return count == 0;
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
