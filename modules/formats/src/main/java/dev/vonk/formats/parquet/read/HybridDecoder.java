package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.LittleEndian;
import dev.vonk.formats.parquet.Damage;
import java.util.Arrays;

/// Parquet's mix of repeated and bit-packed runs, which holds levels, dictionary ids and booleans. Values are asked
/// for by their index, which never goes back; passing over a run costs only its header.
final class HybridDecoder {
    /// Keeps bit offsets within an `int`.
    private static final int MOST_AT_ONCE = 1 << 20;

    private final PageBytes bytes;
    private final int width;
    private long nextHeader;
    private long runStart;
    private long runEnd;
    /// Where the run's packed values start, or -1 if it repeats one value.
    private long packed;

    private int repeated;

    HybridDecoder(PageBytes bytes, int width) {
        Damage.check(width <= Integer.SIZE, "a bit width is more than 32");
        this.bytes = bytes;
        this.width = width;
    }

    /// Whether the first run alone says that the first `count` values all equal `value`.
    boolean startsWith(int value, int count) {
        seek(0);
        return packed < 0 && repeated == value && runEnd >= count;
    }

    /// The value that one run gives to all of `first..first + count`, or else -1. `first` may have been passed.
    int repeatedOver(int first, int count) {
        seek(first);
        return packed < 0 && runStart <= first && runEnd >= (long) first + count ? repeated : -1;
    }

    /// Writes the values `first..first + count` to `target[to..]`.
    void read(int first, int count, int[] target, int to) {
        for (int done = 0; done < count; ) {
            int index = first + done;
            seek(index);
            int length = (int) Math.min(Math.min(count - done, MOST_AT_ONCE), runEnd - index);
            if (packed < 0) {
                Arrays.fill(target, to + done, to + done + length, repeated);
            } else {
                int skip = (int) (index - runStart) & 7;
                int at = view(index - skip, skip + length);
                BitUnpacker.unpack(bytes.data(), at, width, skip, length, target, to + done);
            }
            done += length;
        }
    }

    /// For values of one bit: sets bit `i` of the clear bitmap `target` where value `first + i` is 0, and returns
    /// how many those are. The bitmap has a word to spare.
    int markZeros(int first, int count, long[] target) {
        int zeros = 0;
        for (int done = 0; done < count; ) {
            seek(first + done);
            int end = (int) Math.min(Math.min(count, done + (long) MOST_AT_ONCE), runEnd - first);
            if (packed < 0 && repeated != 0) {
                Damage.check(repeated == 1, "a level is deeper than the schema");
                done = end;
                continue;
            }
            int skip = (int) (first + done - runStart) & 7;
            int at = packed < 0 ? 0 : view(first + done - skip, skip + end - done);
            for (int length; done < end; done += length, at += 7) {
                length = Math.min(56, end - done);
                long bits = (packed < 0 ? -1 : ~LittleEndian.getLong(bytes.data(), at) >>> skip) & (1L << length) - 1;
                zeros += Long.bitCount(bits);
                target[done >>> 6] |= bits << done;
                target[(done >>> 6) + 1] |= bits >>> 1 >>> ~done;
            }
        }
        return zeros;
    }

    /// The values at `first + picks`.
    int[] read(int first, Selection picks, Scratch scratch) {
        int[] rows = picks.rows();
        int count = picks.count();
        int span = rows[count - 1] + 1;
        int[] values = scratch.ints(span);
        if (2 * count <= span) {
            pick(first, rows, count, values);
            return values;
        }
        read(first, span, values, 0);
        if (count < span) {
            for (int i = 0; i < count; i++) {
                values[i] = values[rows[i]];
            }
        }
        return values;
    }

    private void pick(int first, int[] rows, int count, int[] target) {
        int span = rows[count - 1] + 1;
        int mask = BitUnpacker.mask(width);
        for (int i = 0; i < count; ) {
            seek(first + rows[i]);
            int limit = (int) Math.min(Math.min(span, rows[i] + (long) MOST_AT_ONCE), runEnd - first);
            if (packed < 0) {
                for (; i < count && rows[i] < limit; i++) {
                    target[i] = repeated;
                }
                continue;
            }
            int origin = rows[i] - ((int) (first + rows[i] - runStart) & 7);
            int at = view(first + origin, limit - origin);
            byte[] data = bytes.data();
            for (int row; i < count && (row = rows[i]) < limit; i++) {
                target[i] = BitUnpacker.get(data, at, (row - origin) * width, mask);
            }
        }
    }

    /// Brings packed values into view, from an `index` that starts a group of eight.
    private int view(int index, int count) {
        return bytes.at(packed + ((index - runStart) >>> 3) * width, (count * width + 7) >>> 3);
    }

    private void seek(int index) {
        while (index >= runEnd) {
            int part = bytes.byteAt(nextHeader++);
            long header = part & 0x7F;
            for (int shift = 7; part >= 0x80; shift += 7) {
                Damage.check(shift < Integer.SIZE, "a run's header is damaged");
                part = bytes.byteAt(nextHeader++);
                header |= (long) (part & 0x7F) << shift;
            }
            runStart = runEnd;
            if ((header & 1) == 1) {
                runEnd += 8 * (header >>> 1);
                packed = nextHeader;
                nextHeader += (header >>> 1) * width;
            } else {
                runEnd += header >>> 1;
                packed = -1;
                int length = (width + 7) >>> 3;
                int at = bytes.at(nextHeader, length);
                repeated = LittleEndian.getInt(bytes.data(), at) & BitUnpacker.mask(8 * length);
                nextHeader += length;
            }
        }
    }
}
