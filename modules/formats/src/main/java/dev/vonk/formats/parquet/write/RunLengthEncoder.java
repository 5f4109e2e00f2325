package dev.vonk.formats.parquet.write;

import dev.vonk.formats.buffer.ByteSink;

/// Parquet's mix of repeated runs and bit-packed groups of eight, for levels and dictionary ids.
final class RunLengthEncoder {
    private static final int GROUP = 8;

    private RunLengthEncoder() {}

    /// The bits that the values `0..greatest` need.
    static int width(int greatest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
    }

    static void encode(int[] values, int from, int to, int width, ByteSink out) {
        // A run breaks up the packed groups around it, which costs a reader more than a few bytes are worth.
        int shortestRun = Math.max(2 * GROUP, 64 / width);
        int packedFrom = from;
        int at = from;
        while (at + shortestRun <= to) {
            int value = values[at];
            int end = at + 1;
            if (values[at + shortestRun - 1] == value) {
                while (end < to && values[end] == value) {
                    end++;
                }
            }
            if (end - at < shortestRun) {
                at += GROUP;
                continue;
            }
            pack(values, packedFrom, at, width, out);
            run(value, end - at, width, out);
            at = end;
            packedFrom = end;
        }
        pack(values, packedFrom, to, width, out);
    }

    static void run(int value, int count, int width, ByteSink out) {
        header(count << 1, out);
        for (int shift = 0; shift < width; shift += Byte.SIZE) {
            out.write(value >>> shift);
        }
    }

    /// Only the very last group may be short. It is padded with zeros.
    private static void pack(int[] values, int from, int to, int width, ByteSink out) {
        if (from == to) {
            return;
        }
        int groups = Math.ceilDiv(to - from, GROUP);
        header(groups << 1 | 1, out);
        byte[] target = out.reserve((long) groups * width + Long.BYTES);
        int at = out.size();
        int end = at + groups * width;
        long pending = 0;
        int bits = 0;
        for (int i = from; i < to; i++) {
            // Storing the whole word every time needs no branch.
            pending |= (long) values[i] << bits;
            bits += width;
            ByteSink.putLong(target, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        for (; at < end; at++) {
            target[at] = (byte) pending;
            pending = 0;
        }
        out.resize(end);
    }

    private static void header(int value, ByteSink out) {
        int rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.write(rest | 0x80);
        }
        out.write(rest);
    }
}
