package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import java.util.Arrays;
import java.util.Random;

/// Lets the writer's tests use the reader's decoder.
public final class DeltaPages {
    private DeltaPages() {}

    /// Reads in steps of random lengths.
    public static long[] decode(byte[] page, boolean narrow, int count, Random random) {
        MemoryWindow window = new MemoryWindow(Arrays.copyOf(page, page.length + Window.SLACK), page.length);
        DeltaIntegers decoder = new DeltaIntegers(new PageBytes(window, 0, page.length), narrow);
        long[] values = new long[count];
        for (int done = 0, step; done < count; done += step) {
            step = 1 + random.nextInt(count - done);
            System.arraycopy(
                    decoder.read(done, Selection.all(step), new Scratch()).values(), 0, values, done, step);
        }
        return values;
    }
}
