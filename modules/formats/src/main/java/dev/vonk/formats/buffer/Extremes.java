package dev.vonk.formats.buffer;

import dev.vonk.data.vector.BytesVector;

/// The least and the greatest of at least one value.
public record Extremes(long min, long max) {
    public static Extremes of(long[] values, int from, int to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        return new Extremes(min, max);
    }

    /// The rows, among `rows[from..to)`, that hold the least and the greatest string. Most strings are told from
    /// those by their first eight bytes, read as one number.
    ///
    /// @param signed whether the strings are numbers of one length, in big-endian two's complement
    public static Extremes rowsOf(BytesVector strings, int[] rows, int from, int to, boolean signed) {
        long flip = signed ? 0 : Long.MIN_VALUE;
        int min = rows[from];
        int max = min;
        long minPrefix = strings.prefix(min) ^ flip;
        long maxPrefix = minPrefix;
        for (int i = from + 1; i < to; i++) {
            int row = rows[i];
            long prefix = strings.prefix(row) ^ flip;
            if (prefix < minPrefix || (prefix == minPrefix && row != min && strings.compare(row, strings, min) < 0)) {
                min = row;
                minPrefix = prefix;
            }
            if (prefix > maxPrefix || (prefix == maxPrefix && row != max && strings.compare(row, strings, max) > 0)) {
                max = row;
                maxPrefix = prefix;
            }
        }
        return new Extremes(min, max);
    }
}
