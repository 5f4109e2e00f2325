package dev.vonk.functions.row;

import dev.vonk.data.vector.ByteWords;
import dev.vonk.data.vector.BytesVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// A string or binary argument: a window on a vector's bytes, which the loop moves from row to row. A function must
/// not keep it. Positions count bytes from the window's start.
public final class Text {
    private final byte[] data;
    private int start;
    private int length;

    /// A window on all of `data`.
    public Text(byte[] data) {
        this.data = data;
        this.length = data.length;
    }

    /// A constant with room behind it, so that it can be compared and copied by whole words.
    public static Text padded(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return new Text(Arrays.copyOf(bytes, bytes.length + TextWriter.COPIED_AT_ONCE)).narrow(0, bytes.length);
    }

    public Text moveTo(int newStart, int newLength) {
        start = newStart;
        length = newLength;
        return this;
    }

    /// Moves to a row of the vector whose data this is a window on.
    public Text moveToRow(BytesVector vector, int row) {
        return moveTo(vector.starts()[row], vector.lengths()[row]);
    }

    /// Narrows the window to `from..to`. A function that returns its first string so narrowed copies no bytes.
    public Text narrow(int from, int to) {
        return moveTo(start + from, to - from);
    }

    public byte[] data() {
        return data;
    }

    public int start() {
        return start;
    }

    public int length() {
        return length;
    }

    public byte at(int position) {
        return data[start + position];
    }

    /// Whether the bytes `other[from..from + count)` stand at `position`.
    public boolean hasAt(int position, byte[] other, int from, int count) {
        if (position < 0 || count > length - position) {
            return false;
        }
        int at = start + position;
        if (count < 8 && at + 8 <= data.length && from + 8 <= other.length) {
            return ((ByteWords.get(data, at) ^ ByteWords.get(other, from)) & (1L << 8 * count) - 1) == 0;
        }
        return equalsAt(at, other, from, count);
    }

    private boolean equalsAt(int at, byte[] other, int from, int count) {
        if (count >= 8 && count <= 16) {
            int last = count - 8;
            long heads = ByteWords.get(data, at) ^ ByteWords.get(other, from);
            return (heads | ByteWords.get(data, at + last) ^ ByteWords.get(other, from + last)) == 0;
        } else if (count > 16) {
            return Arrays.equals(data, at, at + count, other, from, from + count);
        }
        int differences = 0;
        for (int i = 0; i < count; i++) {
            differences |= data[at + i] ^ other[from + i];
        }
        return differences == 0;
    }

    public boolean hasAt(int position, Text other) {
        return hasAt(position, other.data, other.start, other.length);
    }

    public boolean sameAs(Text other) {
        return length == other.length && hasAt(0, other);
    }

    public int compare(Text other) {
        return Arrays.compareUnsigned(data, start, start + length, other.data, other.start, other.start + other.length);
    }

    /// The first position from `from` on at which `needle` stands, or -1.
    public int indexOf(Text needle, int from) {
        return needle.length == 1 ? indexOfByte(needle.at(0), from) : indexOfBytes(needle, from);
    }

    private int indexOfByte(byte wanted, int from) {
        int at = start + from;
        int end = start + length;
        long repeated = Words.repeated(wanted);
        for (; at < end && at <= data.length - Long.BYTES; at += Long.BYTES) {
            long marks = Words.equal(ByteWords.get(data, at), repeated);
            if (marks != 0) {
                at += Words.firstMarked(marks);
                return at < end ? at - start : -1;
            }
        }
        while (at < end && data[at] != wanted) {
            at++;
        }
        return at < end ? at - start : -1;
    }

    /// Tests eight positions at a time for the needle's first and last byte together, which few positions pass.
    private int indexOfBytes(Text needle, int from) {
        int size = needle.length;
        int last = start + length - size;
        if (size == 0) {
            return from <= length ? from : -1;
        }
        long firsts = Words.repeated(needle.at(0));
        long lasts = Words.repeated(needle.at(size - 1));
        int at = start + from;
        for (int lastWord = Math.min(last, data.length - size - 7); at <= lastWord; at += 8) {
            long differences = ByteWords.get(data, at) ^ firsts | ByteWords.get(data, at + size - 1) ^ lasts;
            long candidates = Words.equal(differences, 0);
            for (; candidates != 0; candidates &= candidates - 1) {
                int position = at - start + Words.firstMarked(candidates);
                if (hasAt(position, needle)) {
                    return position;
                }
            }
        }
        for (; at <= last; at++) {
            if (hasAt(at - start, needle)) {
                return at - start;
            }
        }
        return -1;
    }

    public boolean isAscii() {
        long bits = 0;
        if (length < Long.BYTES) {
            for (int i = 0; i < length; i++) {
                bits |= at(i);
            }
            return bits >= 0;
        }
        int last = start + length - Long.BYTES;
        for (int at = start; at < last; at += Long.BYTES) {
            bits |= ByteWords.get(data, at);
        }
        return ((bits | ByteWords.get(data, last)) & Words.HIGH_BITS) == 0;
    }

    /// The first position from `from` on whose byte is not ASCII, or the end.
    public int endOfAscii(int from) {
        return endOfAscii(from, length);
    }

    private int endOfAscii(int from, int to) {
        int at = start + from;
        int end = start + to;
        for (; at < end && at <= data.length - Long.BYTES; at += Long.BYTES) {
            long marks = ByteWords.get(data, at) & Words.HIGH_BITS;
            if (marks != 0) {
                return Math.min(end, at + Words.firstMarked(marks)) - start;
            }
        }
        while (at < end && data[at] >= 0) {
            at++;
        }
        return Math.min(end, at) - start;
    }

    /// The position after the character at `position`. A byte that starts no character counts as one, as in Spark.
    public int next(int position) {
        int lead = at(position) & 0xFF;
        return lead < 0xC2 || lead > 0xF4
                ? position + 1
                : Math.min(length, position + (lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4));
    }

    /// The position of the character that ends at `position`.
    public int previous(int position) {
        int at = position - 1;
        while (at > 0 && (at(at) & 0xC0) == 0x80) {
            at--;
        }
        return at;
    }

    /// The character at `position`, or U+FFFD if the bytes there are not UTF-8.
    public int codePoint(int position) {
        int lead = at(position);
        if (lead >= 0) {
            return lead;
        }
        int size = next(position) - position;
        int value = lead & 0x7F >> size;
        boolean valid = size > 1 && size == Integer.numberOfLeadingZeros(~lead << 24);
        for (int i = 1; i < size; i++) {
            valid &= (at(position + i) & 0xC0) == 0x80;
            value = value << 6 | at(position + i) & 0x3F;
        }
        valid &= value <= Character.MAX_CODE_POINT && value >> 11 != 0x1B && TextWriter.sizeOf(value) == size;
        return valid ? value : 0xFFFD;
    }

    /// The number of characters before `position`.
    public int charactersBefore(int position) {
        int at = endOfAscii(0, position);
        return at == position ? at : at + charactersBetween(at, position);
    }

    private int charactersBetween(int from, int to) {
        int count = 0;
        for (int at = from; at < to; ) {
            int after = at(at) < 0 ? next(at) : endOfAscii(at, to);
            count += at(at) < 0 ? 1 : after - at;
            at = after;
        }
        return count;
    }

    /// The position `characters` characters after `position`, or the end.
    public int skip(int position, long characters) {
        if (characters <= 0 || position >= length) {
            return position;
        }
        int to = position + (int) Math.min(characters, length - position);
        int at = endOfAscii(position, to);
        return at == to ? at : skipMixed(at, characters - (at - position));
    }

    private int skipMixed(int position, long characters) {
        int at = position;
        for (long left = characters; left > 0 && at < length; ) {
            int after = at(at) < 0 ? next(at) : endOfAscii(at, at + (int) Math.min(left, length - at));
            left -= at(at) < 0 ? 1 : after - at;
            at = after;
        }
        return at;
    }

    public int characters() {
        return length <= 4 * Long.BYTES && isAscii() ? length : charactersBefore(length);
    }

    /// Narrows the window to leave out blanks and control characters at both ends, as casts do.
    public Text strip() {
        int from = 0;
        int to = length;
        while (from < to && isBlank(at(from))) {
            from++;
        }
        while (from < to && isBlank(at(to - 1))) {
            to--;
        }
        return narrow(from, to);
    }

    public Text stripTrailingSpaces() {
        while (length > 0 && at(length - 1) == ' ') {
            length--;
        }
        return this;
    }

    private static boolean isBlank(byte value) {
        return (value >= 0 && value <= ' ') || value == 127;
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(data, start, start + length);
    }

    /// Allocates: for messages, and for work that only the JDK's `String` methods do.
    @Override
    public String toString() {
        return new String(data, start, length, StandardCharsets.UTF_8);
    }
}
