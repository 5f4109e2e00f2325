package dev.vonk.exec.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.UserCode;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.shuffle.BatchCodec;
import dev.vonk.exec.shuffle.ByteSink;
import dev.vonk.plan.table.KeptTable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Stages and their work as bytes. It knows our records and enums in general and none in particular, so a new plan
/// node or split needs nothing here. Only the build that wrote the bytes ever reads them.
public final class PlanCodec {
    private static final String OUR_CLASSES = "dev.vonk.";

    private enum Tag {
        NULL,
        BOOLEAN,
        INT,
        LONG,
        DOUBLE,
        STRING,
        DECIMAL,
        ZONE,
        BYTES,
        INTS,
        LONGS,
        LIST,
        SET,
        MAP,
        BATCH,
        ENUM,
        RECORD,
        /// A record that was written before, by its number.
        AGAIN
    }

    private static final List<Tag> TAGS = List.of(Tag.values());

    private record Shape(Constructor<?> constructor, List<Method> accessors) {}

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            List<RecordComponent> components = List.of(type.getRecordComponents());
            try {
                Constructor<?> constructor = type.getDeclaredConstructor(
                        components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
                List<Method> accessors =
                        components.stream().map(RecordComponent::getAccessor).toList();
                constructor.setAccessible(true);
                accessors.forEach(accessor -> accessor.setAccessible(true));
                return new Shape(constructor, accessors);
            } catch (NoSuchMethodException e) {
                throw new LinkageError("a record with no canonical constructor", e);
            }
        }
    };

    private final UnaryOperator<Object> substitution;

    /// Records and classes are written once, as the splits of a scan share most of what they hold.
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

    private final Map<Class<?>, Integer> classNumbers = new HashMap<>();
    private final List<Object> records = new ArrayList<>();
    private final List<Class<?>> classes = new ArrayList<>();

    private PlanCodec(UnaryOperator<Object> substitution) {
        this.substitution = substitution;
    }

    /// Whether it is one of our records or enums.
    public static boolean isPlain(Object value) {
        return (value instanceof Record || value instanceof Enum<?>)
                && value.getClass().getName().startsWith(OUR_CLASSES)
                && value.getClass().getClassLoader() == PlanCodec.class.getClassLoader();
    }

    public static ByteBuffer encode(Record value) {
        return encode(value, each -> each instanceof KeptTable.Partition partition ? partition.copy() : each);
    }

    /// @param standIns gives what to write for each record, enum and unknown object
    public static ByteBuffer encode(Record value, UnaryOperator<Object> standIns) {
        ByteSink sink = new ByteSink();
        try {
            new PlanCodec(standIns).write(value, sink);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("cannot encode " + value.getClass(), e);
        }
        return sink.written();
    }

    public static <T> T decode(ByteBuffer bytes, Class<T> type) {
        return decode(bytes, type, UnaryOperator.identity());
    }

    /// @param originals gives what each record that was read stands for
    public static <T> T decode(ByteBuffer bytes, Class<T> type, UnaryOperator<Object> originals) {
        try {
            return type.cast(Objects.requireNonNull(new PlanCodec(originals).read(bytes)));
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("cannot decode " + type, e);
        }
    }

    private void write(@Nullable Object value, ByteSink sink) throws ReflectiveOperationException {
        switch (value) {
            case null -> tagged(Tag.NULL, sink);
            case Boolean truth -> tagged(Tag.BOOLEAN, sink).putInt(truth ? 1 : 0);
            case Integer number -> tagged(Tag.INT, sink).putInt(number);
            case Long number -> tagged(Tag.LONG, sink).room(Long.BYTES).putLong(number);
            case Double number -> tagged(Tag.DOUBLE, sink).room(Double.BYTES).putDouble(number);
            case String text -> writeText(text, tagged(Tag.STRING, sink));
            case BigDecimal decimal -> writeText(decimal.toString(), tagged(Tag.DECIMAL, sink));
            case ZoneId zone -> writeText(zone.getId(), tagged(Tag.ZONE, sink));
            case byte[] bytes -> writeBytes(bytes, tagged(Tag.BYTES, sink));
            case int[] ints -> {
                tagged(Tag.INTS, sink).putInt(ints.length);
                sink.putInts(ints, ints.length);
            }
            case long[] longs -> {
                tagged(Tag.LONGS, sink).putInt(longs.length);
                sink.putLongs(longs, longs.length);
            }
            case List<?> list -> writeAll(list, tagged(Tag.LIST, sink));
            case Set<?> set -> writeAll(set, tagged(Tag.SET, sink));
            case Map<?, ?> map -> {
                writeAll(map.keySet(), tagged(Tag.MAP, sink));
                writeAll(map.values(), sink);
            }
            case Batch batch -> BatchCodec.write(batch, tagged(Tag.BATCH, sink), new Scratch());
            default -> writeOurs(value, sink);
        }
    }

    private void writeOurs(Object value, ByteSink sink) throws ReflectiveOperationException {
        if (numbers.get(value) instanceof Integer number) {
            tagged(Tag.AGAIN, sink).putInt(number);
            return;
        }
        switch (substitution.apply(value)) {
            case Enum<?> constant -> {
                writeClass(constant.getDeclaringClass(), tagged(Tag.ENUM, sink));
                sink.putInt(constant.ordinal());
            }
            case Record record -> {
                writeClass(record.getClass(), tagged(Tag.RECORD, sink));
                for (Method accessor : SHAPES.get(record.getClass()).accessors) {
                    write(accessor.invoke(record), sink);
                }
                numbers.put(value, numbers.size());
            }
            case UserCode _ -> throw VonkException.unsupported("Java lambdas in tasks that are serialised");
            default -> throw new IllegalArgumentException(value.getClass() + " is not plain data");
        }
    }

    private void writeClass(Class<?> type, ByteSink sink) {
        Integer number = classNumbers.putIfAbsent(type, classNumbers.size());
        sink.putInt(number == null ? -1 : number);
        if (number == null) {
            writeText(type.getName(), sink);
        }
    }

    private @Nullable Object read(ByteBuffer source) throws ReflectiveOperationException {
        return switch (TAGS.get(source.get())) {
            case NULL -> null;
            case BOOLEAN -> source.getInt() != 0;
            case INT -> source.getInt();
            case LONG -> source.getLong();
            case DOUBLE -> source.getDouble();
            case STRING -> readText(source);
            case DECIMAL -> new BigDecimal(readText(source));
            case ZONE -> ZoneId.of(readText(source));
            case BYTES -> readBytes(source);
            case INTS -> ByteSink.getInts(source, source.getInt());
            case LONGS -> ByteSink.getLongs(source, source.getInt());
            case LIST -> readAll(source, source.getInt());
            case SET -> new LinkedHashSet<>(readAll(source, source.getInt()));
            case MAP -> {
                Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
                List<@Nullable Object> keys = readAll(source, source.getInt());
                readAll(source, source.getInt()).forEach(value -> map.put(keys.get(map.size()), value));
                yield map;
            }
            case BATCH -> BatchCodec.read(source);
            case ENUM -> Objects.requireNonNull(readClass(source).getEnumConstants())[source.getInt()];
            case RECORD -> {
                Shape shape = SHAPES.get(readClass(source));
                records.add(substitution.apply(shape.constructor.newInstance(
                        readAll(source, shape.accessors.size()).toArray())));
                yield records.getLast();
            }
            case AGAIN -> records.get(source.getInt());
        };
    }

    private static ByteSink tagged(Tag tag, ByteSink sink) {
        sink.room(1).put((byte) tag.ordinal());
        return sink;
    }

    private void writeAll(Collection<?> values, ByteSink sink) throws ReflectiveOperationException {
        sink.putInt(values.size());
        for (Object value : values) {
            write(value, sink);
        }
    }

    private List<@Nullable Object> readAll(ByteBuffer source, int count) throws ReflectiveOperationException {
        List<@Nullable Object> values = new ArrayList<>(count);
        while (values.size() < count) {
            values.add(read(source));
        }
        return values;
    }

    private Class<?> readClass(ByteBuffer source) throws ClassNotFoundException {
        int number = source.getInt();
        if (number >= 0) {
            return classes.get(number);
        }
        String name = readText(source);
        if (!name.startsWith(OUR_CLASSES)) {
            throw new ClassNotFoundException(name + " is not one of ours");
        }
        classes.add(Class.forName(name));
        return classes.getLast();
    }

    private static void writeText(String text, ByteSink sink) {
        writeBytes(text.getBytes(UTF_8), sink);
    }

    private static String readText(ByteBuffer source) {
        return new String(readBytes(source), UTF_8);
    }

    private static void writeBytes(byte[] bytes, ByteSink sink) {
        sink.room(4L + bytes.length).putInt(bytes.length).put(bytes);
    }

    private static byte[] readBytes(ByteBuffer source) {
        byte[] bytes = new byte[source.getInt()];
        source.get(bytes);
        return bytes;
    }
}
