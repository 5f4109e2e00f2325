package dev.vonk.functions.row;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// Where a function writes a string or binary result, piece by piece, into scratch memory.
public final class TextWriter {
    /// Up to this many bytes are copied without a call, if their array has that many from their start on.
    public static final int COPIED_AT_ONCE = 4 * Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 16;
    private static final int EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = 0x3030303030303030L;

    private static final int[] FOUR_DIGITS = new int[10_000];

    static {
        for (int number = 1; number < FOUR_DIGITS.length; number++) {
            FOUR_DIGITS[number] = FOUR_DIGITS[number / 10] >>> Byte.SIZE | number % 10 << 24;
        }
    }

    private final Scratch scratch;
    private final int count;
    private final int[] starts;
    private final int[] lengths;
    private byte[] data;
    private int used;
    private int rowStart;
    private @Nullable StringBuilder floatingDigits;

    /// For `count` rows. Those that are never ended are empty.
    public TextWriter(int count, Scratch scratch) {
        this.scratch = scratch;
        this.count = count;
        starts = Vectors.zeros(count, scratch);
        lengths = Vectors.zeros(count, scratch);
        data = scratch.bytes(16 * Math.min(count, 1 << 16));
    }

    public static int checkedSize(long bytes) {
        if (bytes > LONGEST_ARRAY) {
            throw VonkException.unsupported("more than 2 GB of text in one column of a batch");
        }
        return (int) bytes;
    }

    /// Writes eight bytes from `at` on, the lowest first.
    public static void putWord(byte[] data, int at, long word) {
        WORDS.set(data, at, word);
    }

    /// Adds `length` bytes for the caller to fill in, and returns where they start in [#data].
    public int extend(long length) {
        if (length > data.length - used) {
            grow(length);
        }
        int at = used;
        used += (int) length;
        return at;
    }

    private void grow(long more) {
        byte[] larger = scratch.bytes(Math.clamp(2L * data.length, checkedSize(used + more), LONGEST_ARRAY));
        System.arraycopy(data, 0, larger, 0, used);
        data = larger;
    }

    /// Valid until more is added.
    public byte[] data() {
        return data;
    }

    public TextWriter append(byte[] source, int start, int length) {
        int at = extend(length);
        if (length <= COPIED_AT_ONCE
                && start <= source.length - COPIED_AT_ONCE
                && at <= data.length - COPIED_AT_ONCE
                && source != data) {
            // What is copied past the end is written over later.
            copyWords(source, start, data, at);
        } else {
            System.arraycopy(source, start, data, at, length);
        }
        return this;
    }

    private static void copyWords(byte[] source, int start, byte[] target, int at) {
        WORDS.set(target, at + 24, Text.word(source, start + 24));
        WORDS.set(target, at, Text.word(source, start));
        WORDS.set(target, at + 8, Text.word(source, start + 8));
        WORDS.set(target, at + 16, Text.word(source, start + 16));
    }

    /// Appends one row of a vector of strings, in any encoding.
    public TextWriter append(Vector vector, int row) {
        BytesVector strings = (BytesVector) Vectors.entries(vector);
        int entry = Vectors.entryOf(vector, row);
        return append(strings.data(), strings.starts()[entry], strings.lengths()[entry]);
    }

    public TextWriter append(Text text) {
        return append(text.data(), text.start(), text.length());
    }

    /// Adds the bytes `from..to` of `text`.
    public TextWriter append(Text text, int from, int to) {
        return append(text.data(), text.start() + from, to - from);
    }

    public TextWriter append(byte[] bytes) {
        return append(bytes, 0, bytes.length);
    }

    /// The number of bytes that a character takes.
    static int sizeOf(int codePoint) {
        return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
    }

    public TextWriter appendCodePoint(int codePoint) {
        int size = sizeOf(codePoint);
        int at = extend(size);
        data[at] = (byte) (size == 1 ? codePoint : 0xFF00 >> size | codePoint >> 6 * (size - 1));
        for (int i = 1; i < size; i++) {
            data[at + i] = (byte) (0x80 | codePoint >> 6 * (size - 1 - i) & 0x3F);
        }
        return this;
    }

    public TextWriter append(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return append(bytes, 0, bytes.length);
    }

    public TextWriter append(char[] characters, int start, int length) {
        int at = extend(length);
        int seen = 0;
        for (int i = 0; i < length; i++) {
            seen |= characters[start + i];
            data[at + i] = (byte) characters[start + i];
        }
        return seen < 0x80 ? this : rewind(at).append(new String(characters, start, length));
    }

    /// Where in [#data] the next byte goes.
    public int position() {
        return used;
    }

    /// Forgets what was added from `position` on.
    public TextWriter rewind(int position) {
        used = position;
        return this;
    }

    /// What was added from `position` on.
    public Text since(int position) {
        return new Text(data).moveTo(position, used - position);
    }

    /// Removes what was added from `position` on, and returns a copy of it.
    public Text takeBack(int position) {
        Text copy = new Text(since(position).toArray());
        rewind(position);
        return copy;
    }

    /// Adds one byte.
    public TextWriter append(char ascii) {
        int at = extend(1);
        data[at] = (byte) ascii;
        return this;
    }

    /// Adds a number, with zeros in front to make at least `width` digits.
    public TextWriter appendNumber(long number, int width) {
        if (number >= 0 && number < EIGHT_DIGITS && width <= Long.BYTES) {
            long digits = eightDigits((int) number);
            int zeros = Math.min(Long.numberOfTrailingZeros(digits) >>> 3, Long.BYTES - Math.max(1, width));
            return appendWord((digits | ZEROS) >>> 8 * zeros, Long.BYTES - zeros);
        }
        return appendAnyNumber(number, width);
    }

    /// Adds a decimal with no exponent. The scale is at most 18.
    public TextWriter appendDecimal(long unscaled, int scale) {
        if (scale == 0) {
            return appendNumber(unscaled, 1);
        } else if (unscaled < 0) {
            append('-');
        }
        long one = Int128.powerOfTen(scale);
        long whole = scale == 2 ? unscaled / 100 : unscaled / one;
        return appendNumber(Math.abs(whole), 1).append('.').appendNumber(Math.abs(unscaled - whole * one), scale);
    }

    /// Adds `yyyy-MM-dd`, for a year from 0 to 9999.
    public TextWriter appendDate(int year, int month, int day) {
        long digits = eightDigits(year * 10_000 + month * 100 + day) | ZEROS;
        long dashes = (long) '-' << 32 | (long) '-' << 56;
        return appendWord(digits & 0xFFFFFFFFL | digits << 8 & 0xFFFFL << 40 | dashes, 8)
                .appendWord(digits >>> 48, 2);
    }

    /// As `Double.toString`.
    public TextWriter appendDouble(double number) {
        double magnitude = Math.abs(number);
        if (!(magnitude >= 1e-3 && magnitude < 1e7)) {
            return appendAscii(emptyDigits().append(number));
        }
        (number < 0 ? append('-') : this).appendNumber((long) magnitude, 1).append('.');
        // No two numbers of up to 15 digits are the same double, so one that reads back as it is its shortest form.
        long scaled = (long) (magnitude * EIGHT_DIGITS + 0.5);
        if ((double) scaled / EIGHT_DIGITS != magnitude) {
            return appendLongFraction(magnitude);
        }
        long fraction = eightDigits((int) (scaled % EIGHT_DIGITS));
        return appendWord(fraction | ZEROS, Long.BYTES - (Long.numberOfLeadingZeros(fraction | 1) >>> 3));
    }

    private TextWriter appendLongFraction(double magnitude) {
        int places = ShortestDecimal.places(magnitude);
        long whole = ((long) magnitude) * 10 * Int128.powerOfTen(places - 1);
        long fraction = ShortestDecimal.digits(magnitude, places) - whole;
        long last = eightDigits((int) (fraction % EIGHT_DIGITS));
        return appendNumber(fraction / EIGHT_DIGITS, places - Long.BYTES)
                .appendWord(last | ZEROS, Long.BYTES - (Long.numberOfLeadingZeros(last) >>> 3))
                .dropZeros();
    }

    private TextWriter dropZeros() {
        while (data[used - 1] == '0') {
            used--;
        }
        return this;
    }

    public TextWriter appendFloat(float number) {
        return appendAscii(emptyDigits().append(number));
    }

    private StringBuilder emptyDigits() {
        if (floatingDigits == null) {
            floatingDigits = new StringBuilder();
        }
        floatingDigits.setLength(0);
        return floatingDigits;
    }

    private TextWriter appendAscii(StringBuilder text) {
        int at = extend(text.length());
        for (int i = 0; i < text.length(); i++) {
            data[at + i] = (byte) text.charAt(i);
        }
        return this;
    }

    /// Adds the first `count` bytes of a word.
    public TextWriter appendWord(long word, int count) {
        int at = extend(Long.BYTES);
        WORDS.set(data, at, word);
        used = at + count;
        return this;
    }

    /// A digit in each byte, the first one lowest.
    private static long eightDigits(int number) {
        int upper = number / 10_000;
        return FOUR_DIGITS[upper] | (long) FOUR_DIGITS[number - upper * 10_000] << 32;
    }

    private TextWriter appendAnyNumber(long number, int width) {
        if (number >= EIGHT_DIGITS) {
            long upper = number / EIGHT_DIGITS;
            long lower = eightDigits((int) (number - upper * EIGHT_DIGITS));
            return appendNumber(upper, width - Long.BYTES).appendWord(lower | ZEROS, Long.BYTES);
        } else if (number > Long.MIN_VALUE && number < 0) {
            return append('-').appendNumber(-number, width);
        }
        if (number < 0) {
            append('-');
        }
        // Only the negative range holds the magnitude of every long.
        long rest = number < 0 ? number : -number;
        int digits = 1;
        for (long limit = -10; digits < 19 && rest <= limit; limit *= 10) {
            digits++;
        }
        digits = Math.max(digits, width);
        int at = extend(digits);
        for (int i = at + digits - 1; i >= at; i--, rest /= 10) {
            data[i] = (byte) ('0' - rest % 10);
        }
        return this;
    }

    /// For loops and kernels: what was added since the last call is the value of `row`.
    public void endRow(int row) {
        starts[row] = rowStart;
        lengths[row] = used - rowStart;
        rowStart = used;
    }

    public BytesVector build(long @Nullable [] nulls) {
        return new BytesVector(data, starts, lengths, nulls, count);
    }
}
