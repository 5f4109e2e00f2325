package dev.vonk.functions.variant;

import static dev.vonk.functions.variant.VariantEncoding.*;

import dev.vonk.data.Variants;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Encodes one variant at a time: [#clear], one value, [#finish]. A container's members are written first, and its
/// header is put before them once their sizes are known.
public final class VariantBuilder {
    private static final int MOST_BYTES = 128 << 20;
    private static final int MOST_REMEMBERED_KEYS = 10_000;

    /// Keys are remembered from one variant to the next. `id` counts only while `round` is the current one.
    private static final class Key {
        final String name;
        final byte[] bytes;
        long round;
        int id;

        Key(String name) {
            this.name = name;
            bytes = name.getBytes(StandardCharsets.UTF_8);
        }
    }

    private record Member(Key key, int start) {}

    private static final Key NO_KEY = new Key("");
    private static final Comparator<Member> BY_NAME = (left, right) -> left.key.name.compareTo(right.key.name);

    private final Map<String, Key> remembered = new HashMap<>();
    private final List<Key> keys = new ArrayList<>();
    /// For each open container, where it starts, and then its members.
    private Member[] open = new Member[16];

    private int openCount;

    private final TextWriter value = new TextWriter(0, new Scratch());
    private long round = 1;

    public VariantBuilder clear() {
        if (remembered.size() > MOST_REMEMBERED_KEYS) {
            remembered.clear();
        }
        round++;
        keys.clear();
        openCount = 0;
        value.rewind(0);
        return this;
    }

    public void finish(Sink out, int row) {
        int keyBytes = 0;
        for (Key key : keys) {
            keyBytes += key.bytes.length;
        }
        if ((long) keyBytes + value.position() > MOST_BYTES) {
            throw VonkException.execution("VARIANT_SIZE_LIMIT", "A VARIANT may take at most 128 MiB.", null);
        }
        int width = widthOf(Math.max(keyBytes, keys.size()));
        TextWriter whole = out.beginBytes(row);
        int at = whole.extend(1 + (keys.size() + 2L) * width);
        byte[] data = whole.data();
        data[at] = (byte) (VERSION | (width - 1) << 6);
        at = put(data, put(data, at + 1, keys.size(), width), 0, width);
        int offset = 0;
        for (Key key : keys) {
            offset += key.bytes.length;
            at = put(data, at, offset, width);
        }
        for (Key key : keys) {
            whole.append(key.bytes);
        }
        whole.append(value.data(), 0, value.position());
        out.endBytes(row);
    }

    /// A primitive of a fixed width, other than a decimal.
    void primitive(int id, long bits) {
        value.append((char) (id << 2));
        number(bits, width(id));
    }

    /// A boolean, an integer, a floating-point number, a date or a timestamp, as a vector holds it.
    void stored(SimpleType type, long bits) {
        switch (type) {
            case BOOLEAN -> primitive(bits != 0 ? TRUE : FALSE, 0);
            case BYTE, SHORT, INT, LONG -> integer(bits);
            case FLOAT -> primitive(FLOAT, Float.floatToRawIntBits((float) Double.longBitsToDouble(bits)));
            case DOUBLE -> primitive(DOUBLE, bits);
            case DATE -> primitive(DATE, bits);
            case TIMESTAMP -> primitive(TIMESTAMP, bits);
            case TIMESTAMP_NTZ -> primitive(TIMESTAMP_NTZ, bits);
            default -> throw Variants.malformed();
        }
    }

    void integer(long number) {
        primitive(
                number == (byte) number
                        ? INT8
                        : number == (short) number ? INT16 : number == (int) number ? INT32 : INT64,
                number);
    }

    void decimal(Int128 unscaled, int scale) {
        int id = scale <= 9 && unscaled.fits(9) ? DECIMAL4 : scale <= 18 && unscaled.fits(18) ? DECIMAL8 : DECIMAL16;
        value.append((char) (id << 2)).append((char) scale);
        number(unscaled.low(), id == DECIMAL4 ? 4 : 8);
        number(unscaled.high(), id == DECIMAL16 ? 8 : 0);
    }

    void bytes(Text text, boolean binary) {
        if (binary || text.length() > LONGEST_SHORT_STRING) {
            primitive(binary ? BINARY : STRING, text.length());
        } else {
            value.append((char) (text.length() << 2 | SHORT_STRING));
        }
        value.append(text);
    }

    /// A value of another variant, with just the keys that it needs.
    void copy(VariantReader from, int at) {
        VariantReader.Kind kind = from.kind(at);
        if (kind != VariantReader.Kind.OBJECT && kind != VariantReader.Kind.ARRAY) {
            value.append(from.encoded(at));
            return;
        }
        boolean object = kind == VariantReader.Kind.OBJECT;
        int container = open();
        copyMembers(from, at);
        if (!close(container, object)) {
            throw Variants.malformed();
        }
    }

    /// What an object or an array of another variant holds, into the container that is open.
    void copyMembers(VariantReader from, int at) {
        boolean object = from.kind(at) == VariantReader.Kind.OBJECT;
        for (int i = 0, size = from.size(at); i < size; i++) {
            if (object) {
                member(from.key(at, i).toString());
            } else {
                element();
            }
            copy(from, from.child(at, i));
        }
    }

    /// Starts an object or an array. Call [#member] or [#element] before each of its values.
    public int open() {
        element();
        return openCount;
    }

    public void element() {
        push(NO_KEY);
    }

    public void member(String name) {
        Key key = remembered.computeIfAbsent(name, Key::new);
        if (key.round != round) {
            key.round = round;
            key.id = keys.size();
            keys.add(key);
        }
        push(key);
    }

    private void push(Key key) {
        if (openCount == open.length) {
            open = Arrays.copyOf(open, 2 * openCount);
        }
        open[openCount++] = new Member(key, value.position());
    }

    /// Ends what [#open] started. Returns false if an object has a key twice.
    public boolean close(int container, boolean object) {
        int start = open[container - 1].start();
        int count = openCount - container;
        boolean distinct = true;
        int highestId = 0;
        if (object) {
            Arrays.sort(open, container, openCount, BY_NAME);
            for (int i = container; i < openCount; i++) {
                distinct &= i == container || open[i].key() != open[i - 1].key();
                highestId = Math.max(highestId, open[i].key().id);
            }
        }
        int length = value.position() - start;
        int large = count > MOST_IN_SMALL ? 1 : 0;
        int idWidth = object ? widthOf(highestId) : 0;
        int offsetWidth = widthOf(length);
        int headerLength = 2 + 3 * large + count * idWidth + (count + 1) * offsetWidth;
        value.extend(headerLength);
        byte[] data = value.data();
        System.arraycopy(data, start, data, start + headerLength, length);
        data[start] = (byte)
                ((offsetWidth - 1) << 2 | (object ? large << 6 | (idWidth - 1) << 4 | OBJECT : large << 4 | ARRAY));
        int ids = put(data, start + 1, count, 1 + 3 * large);
        int offsets = ids + count * idWidth;
        for (int i = container; i < openCount; i++) {
            ids = put(data, ids, open[i].key().id, idWidth);
            offsets = put(data, offsets, open[i].start() - start, offsetWidth);
        }
        put(data, offsets, length, offsetWidth);
        openCount = container - 1;
        return distinct;
    }

    private void number(long bits, int width) {
        int at = value.extend(width);
        put(value.data(), at, bits, width);
    }

    private static int put(byte[] data, int at, long number, int width) {
        for (int i = 0; i < width; i++) {
            data[at + i] = (byte) (number >> 8 * i);
        }
        return at + width;
    }

    private static int widthOf(int number) {
        return Math.max(1, (Integer.SIZE - Integer.numberOfLeadingZeros(number) + 7) / 8);
    }
}
