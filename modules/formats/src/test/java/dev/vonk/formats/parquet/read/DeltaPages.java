package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import dev.vonk.plan.table.IntegerFilter;
import java.util.Arrays;
import java.util.Random;

/// Lets the writer's tests use the reader's decoder.
public final class DeltaPages {
    private DeltaPages() {}

    private static DeltaIntegers open(byte[] page, boolean narrow) {
        MemoryWindow window = new MemoryWindow(Arrays.copyOf(page, page.length + Window.SLACK), page.length);
        return new DeltaIntegers(new PageBytes(window, 0, page.length), narrow);
    }

    public static long[] pick(byte[] page, boolean narrow, int[] rows) {
        return Arrays.copyOf(
                open(page, narrow)
                        .read(0, new Selection(rows, rows.length), new Scratch())
                        .values(),
                rows.length);
    }

    /// The rows `first..end` that lie between the bounds.
    public static int[] select(byte[] page, boolean narrow, int first, int end, IntegerFilter bounds) {
        int[] kept = new int[end];
        return Arrays.copyOf(
                kept, open(page, narrow).select(first, end - first, bounds, first, kept, 0, new Scratch()));
    }

    /// Reads in steps of random lengths.
    public static long[] decode(byte[] page, boolean narrow, int count, Random random) {
        DeltaIntegers decoder = open(page, narrow);
        long[] values = new long[count];
        for (int done = 0, step; done < count; done += step) {
            step = 1 + random.nextInt(count - done);
            System.arraycopy(
                    decoder.read(done, Selection.all(step), new Scratch()).values(), 0, values, done, step);
        }
        return values;
    }
}
