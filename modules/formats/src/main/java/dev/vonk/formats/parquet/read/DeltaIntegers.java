package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.formats.buffer.LittleEndian;
import dev.vonk.formats.parquet.Damage;
import dev.vonk.plan.table.IntegerFilter;

/// DELTA_BINARY_PACKED: blocks of differences, each less the block's least, in miniblocks of their own bit width.
final class DeltaIntegers implements ValueDecoder {
    private static final int LARGEST_BLOCK = 1 << 20;
    private static final int VALUES_PER_SPARSE_PICK = 32;
    private static final int SELECT_AT_ONCE = 256;

    private final PageBytes bytes;
    private final boolean narrow;
    private final int miniblockSize;
    private final long total;
    private final byte[] widths;
    private long offset;
    private int index;
    private long last;
    private long leastDelta;
    private int miniblock;
    private int width;
    /// How many values the miniblocks so far hold, with the first.
    private long covered = 1;

    // A stretch is one or more miniblocks of one width, whose bits follow each other with no gap.
    private long stretchOffset;
    private int stretchSize;
    private int usedOfStretch;

    /// `narrow` integers wrap around at 32 bits.
    DeltaIntegers(PageBytes bytes, boolean narrow) {
        this.bytes = bytes;
        this.narrow = narrow;
        long blockSize = unsigned();
        long miniblocks = unsigned();
        Damage.check(
                miniblocks > 0
                        && miniblocks <= blockSize
                        && blockSize <= LARGEST_BLOCK
                        && blockSize % (8 * miniblocks) == 0,
                "a DELTA header is damaged");
        miniblockSize = (int) (blockSize / miniblocks);
        widths = new byte[(int) miniblocks];
        total = unsigned();
        last = signed();
        miniblock = widths.length;
    }

    /// How many bytes the integers at the start of `bytes` take.
    static long length(PageBytes bytes) {
        DeltaIntegers integers = new DeltaIntegers(bytes, true);
        while (integers.covered < integers.total) {
            integers.nextStretch();
        }
        return integers.offset;
    }

    @Override
    public LongVector read(int first, Selection picks, Scratch scratch) {
        int[] rows = picks.rows();
        int count = picks.count();
        int span = rows[count - 1] + 1;
        if (count * VALUES_PER_SPARSE_PICK <= span) {
            long[] picked = scratch.longs(count);
            for (int i = 0; i < count; i++) {
                skipTo(first + rows[i] + 1);
                picked[i] = narrow ? (int) last : last;
            }
            return new LongVector(picked, null, count);
        }
        long[] values = scratch.longs(span);
        skipTo(first);
        next(span, values);
        if (count < span) {
            for (int i = 0; i < count; i++) {
                values[i] = values[rows[i]];
            }
        }
        return new LongVector(values, null, count);
    }

    /// Notes which of the values `first..first + count` lie between the bounds, numbered from `number` on, in
    /// `kept` from `found` on. Returns where they end. A stretch whose differences cannot reach the bounds is only
    /// summed.
    int select(int first, int count, IntegerFilter bounds, int number, int[] kept, int found, Scratch scratch) {
        Damage.check(first + count <= total, "a page ends before its values do");
        long[] values = scratch.longs(SELECT_AT_ONCE);
        long least = bounds.least();
        long greatest = bounds.greatest();
        skipTo(first);
        while (index < first + count) {
            if (index > 0 && usedOfStretch == stretchSize) {
                nextStretch();
            }
            int length = index == 0
                    ? 1
                    : Math.min(Math.min(first + count - index, SELECT_AT_ONCE), stretchSize - usedOfStretch);
            if (index > 0 && staysOutside(length, least, greatest)) {
                skipTo(index + length);
                continue;
            }
            int start = number + index - first;
            next(length, values);
            for (int i = 0; i < length; i++) {
                if (values[i] >= least && values[i] <= greatest) {
                    kept[found++] = start + i;
                }
            }
        }
        return found;
    }

    /// Whether the next `count` values of this stretch are sure to miss the bounds. None may wrap around.
    private boolean staysOutside(int count, long least, long greatest) {
        long from = narrow ? (int) last : last;
        if (width > Integer.SIZE || leastDelta != (int) leastDelta || from != from << 1 >> 1) {
            return false;
        }
        long low = from + Math.min(0, count * leastDelta);
        long high = from + Math.max(0, count * (leastDelta + (1L << width) - 1));
        return (high < least || low > greatest) && (!narrow || (low == (int) low && high == (int) high));
    }

    /// Writes the next `count` values, at least one, to the start of `target`.
    void next(int count, long[] target) {
        Damage.check(index + count <= total, "a page ends before its values do");
        int done = 0;
        if (index == 0) {
            target[done++] = last;
        }
        while (done < count) {
            if (usedOfStretch == stretchSize) {
                nextStretch();
            }
            int length = Math.min(count - done, stretchSize - usedOfStretch);
            accumulate(length, target, done);
            done += length;
        }
        index += count;
        if (narrow) {
            for (int i = 0; i < count; i++) {
                target[i] = (int) target[i];
            }
        }
    }

    /// Passes over the values before `end`, which takes only the sum of their differences.
    private void skipTo(int end) {
        Damage.check(end <= total, "a page ends before its values do");
        if (index == 0 && end > 0) {
            index++;
        }
        while (index < end) {
            if (usedOfStretch == stretchSize) {
                nextStretch();
            }
            int length = Math.min(end - index, stretchSize - usedOfStretch);
            int bit = usedOfStretch * width;
            int at = bytes.at(stretchOffset, (bit + length * width + 7) >>> 3);
            last += length * leastDelta + PackedSums.sum(bytes.data(), at, bit, width, length);
            usedOfStretch += length;
            index += length;
        }
    }

    private void accumulate(int count, long[] target, int to) {
        int bits = width;
        int bit = usedOfStretch * bits;
        int at = bytes.at(stretchOffset, (bit + count * bits + 7) >>> 3);
        byte[] data = bytes.data();
        int done = bits <= 14
                ? accumulateByFours(data, at, bit, count >>> 2, target, to)
                : bits <= 28 ? accumulateByTwos(data, at, bit, count >>> 1, target, to) : 0;
        bit += done * bits;
        long value = last;
        for (int i = done; i < count; i++, bit += bits) {
            value += leastDelta + PackedSums.get(data, at, bit, bits);
            target[to + i] = value;
        }
        last = value;
        usedOfStretch += count;
    }

    /// One load holds four differences, or two below. Both return how many values they wrote.
    private int accumulateByFours(byte[] data, int at, int firstBit, int groups, long[] target, int to) {
        int bits = width;
        long mask = (1L << bits) - 1;
        long least = leastDelta;
        long value = last;
        for (int i = to, end = to + 4 * groups, bit = firstBit; i < end; i += 4, bit += 4 * bits) {
            long word = LittleEndian.getLong(data, at + (bit >>> 3)) >>> (bit & 7);
            long upper = word >>> 2 * bits;
            target[i] = value += (word & mask) + least;
            target[i + 1] = value += (word >>> bits & mask) + least;
            target[i + 2] = value += (upper & mask) + least;
            target[i + 3] = value += (upper >>> bits & mask) + least;
        }
        last = value;
        return 4 * groups;
    }

    private int accumulateByTwos(byte[] data, int at, int firstBit, int groups, long[] target, int to) {
        int bits = width;
        long mask = (1L << bits) - 1;
        long least = leastDelta;
        long value = last;
        for (int i = to, end = to + 2 * groups, bit = firstBit; i < end; i += 2, bit += 2 * bits) {
            long word = LittleEndian.getLong(data, at + (bit >>> 3)) >>> (bit & 7);
            target[i] = value += (word & mask) + least;
            target[i + 1] = value += (word >>> bits & mask) + least;
        }
        last = value;
        return 2 * groups;
    }

    private void nextStretch() {
        if (miniblock == widths.length) {
            leastDelta = signed();
            int at = bytes.at(offset, widths.length);
            for (int i = 0; i < widths.length; i++) {
                widths[i] = bytes.data()[at + i];
            }
            offset += widths.length;
            miniblock = 0;
        }
        width = widths[miniblock++] & 0xFF;
        Damage.check(width <= Long.SIZE, "a bit width is more than 64");
        stretchSize = miniblockSize;
        while (miniblock < widths.length && widths[miniblock] == width && covered + stretchSize < total) {
            stretchSize += miniblockSize;
            miniblock++;
        }
        covered += stretchSize;
        stretchOffset = offset;
        offset += (long) (stretchSize / 8) * width;
        usedOfStretch = 0;
    }

    private long unsigned() {
        long value = 0;
        for (int shift = 0, part = 0x80; part >= 0x80; shift += 7) {
            Damage.check(shift < Long.SIZE, "a DELTA header is damaged");
            part = bytes.byteAt(offset++);
            value |= (long) (part & 0x7F) << shift;
        }
        return value;
    }

    private long signed() {
        long zigzag = unsigned();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }
}
