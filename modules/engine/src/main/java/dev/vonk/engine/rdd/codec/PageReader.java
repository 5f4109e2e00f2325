package dev.vonk.engine.rdd.codec;

import dev.vonk.data.type.StructType;
import dev.vonk.engine.rdd.closure.ClassShape;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.rdd.Tuple2;
import dev.vonk.sql.Row;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/// Decodes what a [PageWriter] wrote, in order or from any record's position.
@SuppressWarnings({"NullAway", "unchecked"}) // A record may be null, and has the type that it was written with.
public final class PageReader<T> implements Iterator<T> {
    private static final StructType NO_SCHEMA = new StructType(List.of());

    private final byte[] bytes;
    private final int end;
    private final List<Object> constants;
    private int position;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping reads that only warm the cache.
    private int touched;

    public PageReader(Page page) {
        bytes = page.bytes();
        end = page.end();
        constants = page.constants();
        position = page.start();
    }

    @Override
    public boolean hasNext() {
        return position < end;
    }

    @Override
    public T next() {
        if (position >= end) {
            throw new NoSuchElementException();
        }
        return (T) read();
    }

    public int position() {
        return position;
    }

    /// Brings the first lines of the record at `start` into the processor's cache.
    public void touch(int start) {
        touched = bytes[start] + bytes[Math.min(end - 1, start + 64)] + bytes[Math.min(end - 1, start + 127)];
    }

    public T recordAt(int start) {
        position = start;
        return next();
    }

    /// The key of the pair at `start`. The reader then stands at its value.
    public Object keyAt(int start) {
        position = start + 1;
        return read();
    }

    public void skipValue() {
        if (bytes[position] == Tag.BYTES || bytes[position] == Tag.LATIN_STRING) {
            position++;
            var _ = take(count());
        } else {
            var _ = read();
        }
    }

    private Object read() {
        byte tag = bytes[position++];
        return switch (tag) {
            case Tag.INT -> Integer.valueOf(count());
            case Tag.LONG -> Long.valueOf(number());
            case Tag.DOUBLE -> Double.valueOf(Double.longBitsToDouble((long) Tag.WORD.get(bytes, take(Long.BYTES))));
            case Tag.LATIN_STRING -> {
                int length = count();
                yield new String(bytes, take(length), length, StandardCharsets.ISO_8859_1);
            }
            case Tag.BYTES -> readBytes();
            case Tag.PAIR -> new Tuple2<>(read(), read());
            default -> readRare(tag);
        };
    }

    private Object readRare(byte tag) {
        return switch (tag) {
            case Tag.NULL -> null;
            case Tag.WIDE_STRING ->
                array(count(), Character.BYTES).asCharBuffer().toString();
            case Tag.BOOLEAN -> Boolean.valueOf(number() != 0);
            case Tag.BYTE -> Byte.valueOf((byte) number());
            case Tag.SHORT -> Short.valueOf((short) number());
            case Tag.CHAR -> Character.valueOf((char) number());
            case Tag.FLOAT -> Float.valueOf(Float.intBitsToFloat(count()));
            case Tag.DATE -> LocalDate.ofEpochDay(number());
            case Tag.INSTANT -> Instant.ofEpochSecond(number(), number());
            case Tag.DECIMAL -> new BigDecimal(new BigInteger(readBytes()), count());
            case Tag.CONSTANT -> constants.get(count());
            case Tag.INTS -> {
                int[] values = new int[count()];
                array(values.length, Integer.BYTES).asIntBuffer().get(values);
                yield values;
            }
            case Tag.LONGS -> {
                long[] values = new long[count()];
                array(values.length, Long.BYTES).asLongBuffer().get(values);
                yield values;
            }
            case Tag.DOUBLES -> {
                double[] values = new double[count()];
                array(values.length, Double.BYTES).asDoubleBuffer().get(values);
                yield values;
            }
            case Tag.ARRAY -> {
                int length = count();
                yield fill((Object[]) Array.newInstance((Class<?>) constants.get(count()), length));
            }
            case Tag.GROUP -> fill(new Group<>());
            case Tag.LIST -> fill(new ArrayList<>());
            case Tag.HASH_SET -> fill(new HashSet<>());
            case Tag.HASH_MAP -> fill(new HashMap<>());
            case Tag.ORDERED_MAP -> fill(new LinkedHashMap<>());
            case Tag.ROW -> {
                Object[] values = new Object[count()];
                int schema = count();
                yield Row.withSchema(schema < 0 ? NO_SCHEMA : (StructType) constants.get(schema), fill(values));
            }
            case Tag.FIELDS -> {
                ClassShape shape = ClassShape.of((Class<?>) constants.get(count()));
                yield shape.make(fill(new Object[shape.fields().size()]));
            }
            case Tag.SERIALIZED -> new Parcel<>(readBytes(), constants).open();
            default -> throw new IllegalStateException("a page of records is damaged");
        };
    }

    private Object[] fill(Object[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = read();
        }
        return values;
    }

    private Collection<Object> fill(Collection<Object> values) {
        for (int left = count(); left > 0; left--) {
            values.add(read());
        }
        return values;
    }

    private Map<Object, Object> fill(Map<Object, Object> map) {
        for (int left = count(); left > 0; left--) {
            map.put(read(), read());
        }
        return map;
    }

    private byte[] readBytes() {
        int length = count();
        return Arrays.copyOfRange(bytes, take(length), position);
    }

    private ByteBuffer array(int length, int width) {
        return ByteBuffer.wrap(bytes, take(length * width), length * width).order(ByteOrder.LITTLE_ENDIAN);
    }

    /// Passes over `length` bytes, and returns where they start.
    private int take(int length) {
        position += length;
        return position - length;
    }

    private int count() {
        return (int) number();
    }

    private long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[position++];
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value >>> 1 ^ -(value & 1);
            }
        }
    }
}
