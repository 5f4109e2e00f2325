package dev.vonk.functions.math;

import dev.vonk.data.error.VonkException;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Words;

/// Integers written in other bases than ten.
final class Radixes {
    private static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

    private Radixes() {}

    @Scalar(names = "bin", types = "bigint -> string", about = "The number in base 2.", example = "bin(5) => 101")
    static void bin(TextWriter out, long value) {
        int digits = Long.SIZE - Long.numberOfLeadingZeros(value | 1);
        int last = out.extend(digits) + digits - 1;
        for (int i = 0; i < digits; i++) {
            out.data()[last - i] = (byte) ('0' + (value >>> i & 1));
        }
    }

    @Scalar(names = "hex", types = "bigint -> string")
    static void hex(TextWriter out, long value) {
        int zeros = Long.numberOfLeadingZeros(value | 1) / 4;
        long digits = value << 4 * zeros;
        int end = out.position() + 2 * Long.BYTES - zeros;
        var _ = out.appendWord(Words.hexDigits((int) (digits >>> Integer.SIZE), 'A'), Long.BYTES)
                .appendWord(Words.hexDigits((int) digits, 'A'), Long.BYTES)
                .rewind(end);
    }

    @Scalar(
            names = "conv",
            types = "string, int, int -> string",
            fails = Fails.UNDER_ANSI_ELSE_WRAPS,
            nulls = Nulls.STRICT_AND_MORE,
            about =
                    "A 64-bit number turned from one base into another. It has a sign only if the second base is negative.",
            example = "conv('ff', 16, 2) => 11111111")
    static void convert(Row row, TextWriter out, Text number, int from, int to) {
        int start = 0;
        int end = number.length();
        while (start < end && number.at(start) == ' ') {
            start++;
        }
        if (from < 2
                || from > DIGITS.length()
                || Math.abs((long) to) < 2
                || Math.abs((long) to) > DIGITS.length()
                || start == end) {
            var _ = row.returnNull();
            return;
        }
        boolean negative = number.at(start) == '-';
        long value = 0;
        // Whatever follows the digits is passed over.
        for (int i = negative ? start + 1 : start; i < end && Character.digit(number.at(i), from) >= 0; i++) {
            long shifted = value * from;
            long next = shifted + Character.digit(number.at(i), from);
            if (Math.unsignedMultiplyHigh(value, from) != 0 || Long.compareUnsigned(next, shifted) < 0) {
                value = row.overflow(
                        -1,
                        () -> VonkException.arithmetic(
                                "ARITHMETIC_OVERFLOW",
                                "'" + number + "' in base " + from + " needs more than 64 bits."));
                break;
            }
            value = next;
        }
        if (to > 0) {
            writeUnsigned(out, !negative ? value : value < 0 ? -1 : -value, to);
        } else {
            writeUnsigned(negative || value < 0 ? out.append('-') : out, Math.abs(value), -to);
        }
    }

    private static void writeUnsigned(TextWriter out, long value, int base) {
        int digits = 1;
        for (long rest = Long.divideUnsigned(value, base); rest != 0; rest /= base) {
            digits++;
        }
        int at = out.extend(digits);
        long rest = value;
        for (int i = at + digits - 1; i >= at; i--, rest = Long.divideUnsigned(rest, base)) {
            out.data()[i] = (byte) DIGITS.charAt((int) Long.remainderUnsigned(rest, base));
        }
    }
}
