package dev.vonk.formats.parquet.write;

import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.buffer.LittleEndian;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One page's repetition or definition levels. While all are the greatest, as with no nulls, they are only counted.
final class Levels {
    private final int greatest;
    private int[] levels = new int[0];
    private int stored;
    private int count;

    Levels(int greatest) {
        this.greatest = greatest;
    }

    /// @param more absent if all are the greatest
    void append(int @Nullable [] more, int length) {
        if (more != null) {
            storeCounted(length);
            System.arraycopy(more, 0, levels, count, length);
            stored += length;
        }
        count += length;
    }

    /// Writes the levels as a page holds them, and starts anew.
    void drainTo(ByteSink out) {
        if (greatest > 0) {
            int start = out.size();
            out.writeInt(0);
            if (stored == 0) {
                RunLengthEncoder.run(greatest, count, RunLengthEncoder.width(greatest), out);
            } else {
                storeCounted(0);
                RunLengthEncoder.encode(levels, 0, count, RunLengthEncoder.width(greatest), out);
            }
            LittleEndian.putInt(out.array(), start, out.size() - start - Integer.BYTES);
        }
        stored = 0;
        count = 0;
    }

    long bytes() {
        return 4L * levels.length;
    }

    private void storeCounted(int spare) {
        if (levels.length < count + spare) {
            levels = Arrays.copyOf(levels, Math.max(count + spare, 2 * levels.length));
        }
        Arrays.fill(levels, stored, count, greatest);
        stored = count;
    }
}
