package dev.vonk.formats.parquet.write;

import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.buffer.Extremes;
import dev.vonk.formats.buffer.LittleEndian;
import java.util.Arrays;

/// DELTA_BINARY_PACKED, with four miniblocks in a block.
final class DeltaEncoder {
    /// Small blocks follow the values closely, and large ones are quicker to read.
    static final int SMALL_BLOCK = 128;
    static final int LARGE_BLOCK = 1024;

    private static final int MINIBLOCKS = 4;

    private DeltaEncoder() {}

    /// @param narrow whether the values have 32 bits, at which their differences then wrap around
    static void encode(long[] values, int count, int blockSize, boolean narrow, ByteSink out) {
        out.writeVarint(blockSize);
        out.writeVarint(MINIBLOCKS);
        out.writeVarint(count);
        writeSigned(count == 0 ? 0 : values[0], out);
        long[] deltas = new long[blockSize];
        int miniblock = blockSize / MINIBLOCKS;
        for (int from = 1; from < count; from += blockSize) {
            int length = Math.min(blockSize, count - from);
            subtract(values, from, length, narrow ? Integer.SIZE : 0, deltas);
            long least = Extremes.of(deltas, 0, length).min();
            Arrays.fill(deltas, length, blockSize, least);
            writeSigned(least, out);
            int widths = out.size();
            out.writeInt(0);
            for (int start = 0; start < length; start += miniblock) {
                int width = lower(deltas, start, start + miniblock, least);
                out.array()[widths++] = (byte) width;
                pack(deltas, start, start + miniblock, width, out);
            }
        }
    }

    private static void subtract(long[] values, int from, int length, int spareBits, long[] deltas) {
        for (int i = 0; i < length; i++) {
            deltas[i] = values[from + i] - values[from + i - 1] << spareBits >> spareBits;
        }
    }

    /// Takes `least` off, and returns the bits that the rest needs.
    private static int lower(long[] deltas, int from, int to, long least) {
        long used = 0;
        for (int i = from; i < to; i++) {
            deltas[i] -= least;
            used |= deltas[i];
        }
        return Long.SIZE - Long.numberOfLeadingZeros(used);
    }

    private static void pack(long[] values, int from, int to, int width, ByteSink out) {
        int length = (to - from) / Byte.SIZE * width;
        byte[] target = out.reserve((long) length + Long.BYTES);
        int at = out.size();
        long pending = 0;
        int bits = 0;
        for (int i = from; i < to; i++) {
            pending |= values[i] << bits;
            if (bits + width >= Long.SIZE) {
                LittleEndian.putLong(target, at, pending);
                at += Long.BYTES;
                pending = values[i] >>> 1 >>> Long.SIZE - 1 - bits;
            }
            bits = bits + width & Long.SIZE - 1;
        }
        LittleEndian.putLong(target, at, pending);
        out.resize(out.size() + length);
    }

    private static void writeSigned(long value, ByteSink out) {
        out.writeVarint(value << 1 ^ value >> 63);
    }
}
