package dev.vonk.formats.parquet.write;

import dev.vonk.formats.buffer.ByteSink;
import dev.vonk.formats.buffer.LittleEndian;

/// Parquet's mix of repeated runs and bit-packed groups of eight, for levels and dictionary ids.
final class RunLengthEncoder {
    private static final int GROUP = 8;
    /// A run takes about as long to read as this many values take in any other encoding.
    private static final int SHORTEST_MEAN_RUN = 3;

    private static final int LONGEST_TRIAL = 1024;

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

    /// As [#encode], but in nothing but runs, however short, where that is far smaller.
    static void encodeSmall(int[] values, int from, int to, int width, ByteSink out) {
        int tried = Math.min(to - from, LONGEST_TRIAL);
        int middle = from + (to - from - tried) / 2;
        if (!prefersRuns(runs(values, middle, middle + tried), tried, width)) {
            encode(values, from, to, width, out);
            return;
        }
        for (int start = from, end = from; start < to; start = end) {
            while (end < to && values[end] == values[start]) {
                end++;
            }
            run(values[start], end - start, width, out);
        }
    }

    /// About the bits that [#encodeSmall] takes.
    static double bits(double runs, double count, int width) {
        return prefersRuns(runs, count, width) ? runs * bitsPerRun(width) : count * width;
    }

    static int runs(int[] values, int from, int to) {
        int runs = 1;
        for (int i = from + 1; i < to; i++) {
            runs += Math.min(1, values[i] ^ values[i - 1]);
        }
        return runs;
    }

    private static boolean prefersRuns(double runs, double count, int width) {
        return runs * bitsPerRun(width) < 0.6 * count * width && runs * SHORTEST_MEAN_RUN <= count;
    }

    private static int bitsPerRun(int width) {
        return Byte.SIZE * (1 + Math.ceilDiv(width, Byte.SIZE));
    }

    static void run(int value, int count, int width, ByteSink out) {
        out.writeVarint(2L * count);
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
        out.writeVarint(2L * groups + 1);
        byte[] target = out.reserve((long) groups * width + Long.BYTES);
        int at = out.size();
        int end = at + groups * width;
        long pending = 0;
        int bits = 0;
        int i = from;
        for (; width <= Byte.SIZE && i + GROUP <= to; i += GROUP, at += width) {
            LittleEndian.putLong(target, at, four(values, i, width) | four(values, i + 4, width) << 4 * width);
        }
        for (; width <= 28 && i + 2 <= to; i += 2) {
            pending |= (values[i] | (long) values[i + 1] << width) << bits;
            bits += 2 * width;
            LittleEndian.putLong(target, at, pending);
            at += bits >>> 3;
            pending >>>= bits & ~7;
            bits &= 7;
        }
        for (; i < to; i++) { // Storing the whole word every time needs no branch.
            pending |= (long) values[i] << bits;
            bits += width;
            LittleEndian.putLong(target, at, pending);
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

    private static long four(int[] values, int at, int width) {
        return values[at] | values[at + 1] << width | (long) (values[at + 2] | values[at + 3] << width) << 2 * width;
    }
}
