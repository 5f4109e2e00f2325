package dev.vonk.functions.row;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.ByteWords;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// Where a function writes a string or binary result, piece by piece, into scratch memory.
public final class TextWriter {
    /// Up to this many bytes are copied without a call, if their array has that many from their start on.
    public static final int COPIED_AT_ONCE = 4 * Long.BYTES;

    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 16;

    private final Scratch scratch;
    private final int count;
    private final int[] starts;
    private final int[] lengths;
    private byte[] data;
    private int used;
    private int rowStart;
    private @Nullable StringBuilder draft;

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
        ByteWords.set(target, at + 24, ByteWords.get(source, start + 24));
        ByteWords.set(target, at, ByteWords.get(source, start));
        ByteWords.set(target, at + 8, ByteWords.get(source, start + 8));
        ByteWords.set(target, at + 16, ByteWords.get(source, start + 16));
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

    /// Adds the first `count` bytes of a word.
    public TextWriter appendWord(long word, int count) {
        int at = extend(Long.BYTES);
        ByteWords.set(data, at, word);
        used = at + count;
        return this;
    }

    /// An empty builder for [#appendAscii], which serves row after row.
    StringBuilder draft() {
        if (draft == null) {
            draft = new StringBuilder();
        }
        draft.setLength(0);
        return draft;
    }

    TextWriter appendAscii(StringBuilder text) {
        int at = extend(text.length());
        for (int i = 0; i < text.length(); i++) {
            data[at + i] = (byte) text.charAt(i);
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
