package dev.vonk.engine.rdd.codec;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.rdd.closure.ClassShape;
import dev.vonk.engine.rdd.closure.Constants;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.Row;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Encodes records into pages, and hands each on when it is full. Common types have a compact form, records and plain
/// classes go field by field, and only what is left takes Java's serialisation.
public final class PageWriter {
    private static final int DEEPEST_OBJECT = 64;
    private static final int LONGEST_NUMBER = 11;

    private final int pageBytes;
    private final Consumer<Page> pages;
    private Constants constants = new Constants();
    private byte[] bytes = new byte[64];
    private int size;
    private int records;
    /// The mutable parts of the object that is being written field by field.
    private @Nullable Set<Object> parts;

    private int depth;

    /// An object that is no tree of known parts, so that writing it field by field would change its shape.
    private static final class Tangled extends RuntimeException {
        private static final long serialVersionUID = 1;

        Tangled() {
            super(null, null, false, false);
        }
    }

    public PageWriter(int pageBytes, Consumer<Page> pages) {
        this.pageBytes = pageBytes;
        this.pages = pages;
    }

    public void add(@Nullable Object record) {
        write(record);
        ended();
    }

    /// The same as adding a [Tuple2].
    public void addPair(@Nullable Object key, @Nullable Object value) {
        tag(Tag.PAIR);
        write(key);
        write(value);
        ended();
    }

    private void ended() {
        records++;
        if (size >= pageBytes) {
            flush();
        }
    }

    public void flush() {
        if (records > 0) {
            pages.accept(new Page(Arrays.copyOf(bytes, size), 0, size, records, constants.values()));
            constants = new Constants();
            size = 0;
            records = 0;
        }
    }

    private void write(@Nullable Object value) {
        if (value instanceof String text) {
            writeString(text);
        } else if (value instanceof Integer number) {
            tagged(Tag.INT, number);
        } else if (value instanceof Long number) {
            tagged(Tag.LONG, number);
        } else if (value instanceof Double number) {
            tag(Tag.DOUBLE);
            Tag.WORD.set(bytes, size, Double.doubleToRawLongBits(number));
            size += Long.BYTES;
        } else if (value instanceof Tuple2<?, ?> pair) {
            tag(Tag.PAIR);
            write(pair._1);
            write(pair._2);
        } else if (value instanceof byte[] array && parts == null) {
            writeBytes(Tag.BYTES, array);
        } else {
            writeRare(value);
        }
    }

    private void writeRare(@Nullable Object value) {
        switch (value) {
            case null -> tag(Tag.NULL);
            case Boolean truth -> tagged(Tag.BOOLEAN, truth ? 1 : 0);
            case Byte number -> tagged(Tag.BYTE, number);
            case Short number -> tagged(Tag.SHORT, number);
            case Character letter -> tagged(Tag.CHAR, letter);
            case Float number -> tagged(Tag.FLOAT, Float.floatToRawIntBits(number));
            case LocalDate date -> tagged(Tag.DATE, date.toEpochDay());
            case Instant instant -> {
                tagged(Tag.INSTANT, instant.getEpochSecond());
                number(instant.getNano());
            }
            case BigDecimal decimal -> {
                writeBytes(Tag.DECIMAL, decimal.unscaledValue().toByteArray());
                number(decimal.scale());
            }
            case Enum<?> constant -> tagged(Tag.CONSTANT, constants.numberOf(constant));
            case Row row -> {
                tagged(Tag.ROW, row.size());
                number(row.schema().fields().isEmpty() ? -1 : constants.numberOf(row.schema()));
                for (int i = 0; i < row.size(); i++) {
                    writeCell(row.get(i));
                }
            }
            default -> {
                if (parts != null && (!parts.add(value) || depth > DEEPEST_OBJECT)) {
                    throw new Tangled();
                }
                depth++;
                writeMutable(value);
                depth--;
            }
        }
    }

    /// The lists and maps of a row may be of any class.
    private void writeCell(@Nullable Object value) {
        switch (value) {
            case List<?> list -> writeAll(Tag.LIST, list, this::writeCell);
            case Map<?, ?> map -> writeMap(Tag.ORDERED_MAP, map, this::writeCell);
            case null, default -> write(value);
        }
    }

    private void writeMutable(Object value) {
        Class<?> type = value.getClass();
        switch (value) {
            case byte[] array -> writeBytes(Tag.BYTES, array);
            case int[] array ->
                array(Tag.INTS, array.length, Integer.BYTES).asIntBuffer().put(array);
            case long[] array ->
                array(Tag.LONGS, array.length, Long.BYTES).asLongBuffer().put(array);
            case double[] array ->
                array(Tag.DOUBLES, array.length, Double.BYTES).asDoubleBuffer().put(array);
            case Object[] array -> {
                tagged(Tag.ARRAY, array.length);
                number(constants.numberOf(type.componentType()));
                for (Object element : array) {
                    write(element);
                }
            }
            case Group<?> group -> writeAll(Tag.GROUP, group, this::write);
            case List<?> list when type == ArrayList.class -> writeAll(Tag.LIST, list, this::write);
            case Set<?> set when type == HashSet.class -> writeAll(Tag.HASH_SET, set, this::write);
            case Map<?, ?> map when type == HashMap.class -> writeMap(Tag.HASH_MAP, map, this::write);
            default -> writeObject(value);
        }
    }

    private void writeObject(Object value) {
        ClassShape shape = ClassShape.of(value.getClass());
        if (!shape.isPlain() || Parcel.isAttached(value)) {
            if (parts != null && !Copies.isImmutable(value)) {
                throw new Tangled();
            }
            writeSerialized(value);
        } else if (parts != null || value instanceof Record) {
            writeFields(value, shape);
        } else {
            int start = size;
            int startDepth = depth;
            parts = Collections.newSetFromMap(new IdentityHashMap<>(4));
            parts.add(value);
            try {
                writeFields(value, shape);
            } catch (Tangled _) {
                size = start;
                depth = startDepth;
                writeSerialized(value);
            } finally {
                parts = null;
            }
        }
    }

    private void writeFields(Object value, ClassShape shape) {
        tagged(Tag.FIELDS, constants.numberOf(value.getClass()));
        for (Field field : shape.fields()) {
            write(ClassShape.read(field, value));
        }
    }

    private void writeSerialized(Object value) {
        writeBytes(Tag.SERIALIZED, Parcel.bytesOf(value, constants, "record"));
    }

    private void writeAll(byte tag, Collection<?> values, Consumer<@Nullable Object> element) {
        tagged(tag, values.size());
        values.forEach(element);
    }

    private void writeMap(byte tag, Map<?, ?> map, Consumer<@Nullable Object> element) {
        tagged(tag, map.size());
        map.forEach((key, value) -> {
            element.accept(key);
            element.accept(value);
        });
    }

    /// Not as UTF-8, which would lose half of a surrogate pair.
    private void writeString(String text) {
        int length = text.length();
        int start = size;
        tagged(Tag.LATIN_STRING, length);
        room(length);
        byte[] target = bytes;
        int at = size;
        int all = 0;
        for (int i = 0; i < length; i++) {
            char letter = text.charAt(i);
            all |= letter;
            target[at + i] = (byte) letter;
        }
        size += length;
        if (all > 0xFF) {
            size = start;
            array(Tag.WIDE_STRING, length, Character.BYTES).asCharBuffer().put(text);
        }
    }

    private void writeBytes(byte tag, byte[] array) {
        tagged(tag, array.length);
        room(array.length);
        System.arraycopy(array, 0, bytes, size, array.length);
        size += array.length;
    }

    /// Leaves room for the elements, which the caller puts in the result.
    private ByteBuffer array(byte tag, int length, int width) {
        tagged(tag, length);
        room((long) length * width);
        size += length * width;
        return ByteBuffer.wrap(bytes, size - length * width, length * width).order(ByteOrder.LITTLE_ENDIAN);
    }

    private void tagged(byte tag, long number) {
        tag(tag);
        number(number);
    }

    private void tag(byte tag) {
        room(LONGEST_NUMBER);
        bytes[size++] = tag;
    }

    private void number(long number) {
        room(LONGEST_NUMBER);
        long rest = number << 1 ^ number >> 63;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[size++] = (byte) (rest | 0x80);
        }
        bytes[size++] = (byte) rest;
    }

    private void room(long more) {
        if (more > bytes.length - size) {
            grow(size + more);
        }
    }

    private void grow(long needed) {
        int most = Integer.MAX_VALUE - 16;
        if (needed > most) {
            throw VonkException.unsupported("records of more than 2 GB in an RDD");
        }
        bytes = Arrays.copyOf(bytes, Math.clamp(needed + needed / 2, 0, most));
    }
}
