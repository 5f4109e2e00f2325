package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.workers.jvm.JvmFunction.Conversions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.ArrayEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.BaseRowEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.EncoderField;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.IterableEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.JavaEnumEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.MapEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.OptionEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.ScalaEnumEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.StructEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.TransformingEncoder;
import org.apache.spark.sql.catalyst.encoders.Codec;
import org.apache.spark.sql.types.Metadata;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;
import scala.runtime.ScalaRunTime;

/// Makes the [Writer] for one of Spark's encoders.
///
/// @param anyRow the columns of the `Row`s whose encoder does not give them, which are the input's
record Writers(Conversions conversions, @Nullable StructType anyRow) {
    Writer of(AgnosticEncoder<?> encoder) {
        return switch (encoder) {
            case OptionEncoder<?> option ->
                new Converted(
                        of(option.elementEncoder()),
                        value -> ((Option<?>) value).isEmpty() ? null : ((Option<?>) value).get());
            case ArrayEncoder<?> array -> new Lists(of(array.element()), array.containsNull());
            case IterableEncoder<?, ?> iterable -> new Lists(of(iterable.element()), iterable.containsNull());
            case MapEncoder<?, ?, ?> map ->
                new Maps(of(map.keyEncoder()), of(map.valueEncoder()), map.valueContainsNull());
            case StructEncoder<?> struct -> SparkTypes.isAnyRow(struct) ? ofAnyRow() : ofStruct(struct);
            case TransformingEncoder<?, ?> transforming -> {
                Codec<Object, Object> codec = Members.codec(transforming);
                yield new Converted(of(transforming.transformed()), codec::encode);
            }
            case JavaEnumEncoder<?> _ -> new Converted(plain(StringType.STRING), value -> ((Enum<?>) value).name());
            case ScalaEnumEncoder<?, ?> _ -> new Converted(plain(StringType.STRING), Object::toString);
            default -> plain(SparkTypes.ofLeaf(encoder));
        };
    }

    /// For the objects of a Dataset. It writes structs, whose members are the columns.
    Writer ofRows(AgnosticEncoder<?> encoder) {
        Writer objects = of(encoder);
        if (encoder.isStruct()) {
            return objects;
        }
        return new Structs(
                List.of(new Field("value", objects.type, encoder.nullable())),
                List.of(objects),
                List.of(value -> value)) {
            @Override
            void writeNull() {
                writeMembers(null);
            }
        };
    }

    private Writer plain(DataType type) {
        return switch (type) {
            case StructType struct -> {
                List<UnaryOperator<Object>> getters = new ArrayList<>();
                struct.fields()
                        .forEach(_ ->
                                getters.add(cell(getters.size(), struct.fields().size())));
                yield new Structs(
                        struct.fields(),
                        struct.types().stream().map(this::plain).toList(),
                        getters);
            }
            case ArrayType array -> new Lists(plain(array.element()), array.containsNull());
            case MapType map -> new Maps(plain(map.key()), plain(map.value()), map.valueContainsNull());
            default -> Leaves.writer(type, conversions.ansi());
        };
    }

    private Writer ofAnyRow() {
        if (anyRow == null) {
            throw VonkException.unsupported("a function that returns rows without a schema");
        }
        // The function may put nulls where its input had none.
        return plain(new StructType(anyRow.fields().stream()
                .map(field -> new Field(field.name(), field.type(), true))
                .toList()));
    }

    private Writer ofStruct(StructEncoder<?> struct) {
        List<EncoderField> described = SparkTypes.fields(struct);
        List<Field> fields = new ArrayList<>();
        List<Writer> members = new ArrayList<>();
        List<UnaryOperator<Object>> getters = new ArrayList<>();
        for (EncoderField field : described) {
            Writer member = of(field.enc());
            getters.add(
                    struct instanceof BaseRowEncoder
                            ? cell(fields.size(), described.size())
                            : Members.getter(SparkTypes.classOf(struct), field));
            fields.add(new Field(
                    field.name(),
                    member.type,
                    field.nullable() || (!conversions.ansi() && member.type instanceof DecimalType),
                    field.metadata().equals(Metadata.empty())
                            ? Field.NO_METADATA
                            : field.metadata().json()));
            members.add(member);
        }
        return new Structs(fields, members, getters);
    }

    private static UnaryOperator<Object> cell(int position, int width) {
        return value -> {
            Row row = (Row) value;
            if (row.length() < width) {
                throw new VonkException(
                        VonkException.Kind.RUNTIME,
                        "INVALID_EXTERNAL_TYPE",
                        "A Row has " + row.length() + " values, and its schema has " + width + ".");
            }
            return row.get(position);
        };
    }

    private static final class Converted extends Writer {
        private final Writer target;
        private final Function<Object, @Nullable Object> convert;

        Converted(Writer target, Function<Object, @Nullable Object> convert) {
            super(target.type);
            this.target = target;
            this.convert = convert;
        }

        @Override
        void writePresent(Object value) {
            target.write(convert.apply(value));
        }

        @Override
        void writeNull() {
            target.writeNull();
        }

        @Override
        Vector take() {
            return target.take();
        }
    }

    /// Keeps the nulls of a vector whose entries other writers make.
    private abstract static class Nested extends Writer {
        private final BitSet nulls = new BitSet();
        int size;

        Nested(DataType type) {
            super(type);
        }

        @Override
        void writeNull() {
            nulls.set(size);
            endEntry();
        }

        @Override
        final Vector take() {
            Vector built = build(nulls.isEmpty() ? null : Arrays.copyOf(nulls.toLongArray(), Bitmaps.words(size)));
            nulls.clear();
            size = 0;
            return built;
        }

        /// Completes the entry of a row. Parts that were not written are null or absent.
        abstract void endEntry();

        abstract Vector build(long @Nullable [] bitmap);
    }

    private static class Structs extends Nested {
        private final Field[] fields;
        private final Writer[] members;
        private final List<UnaryOperator<Object>> getters;

        Structs(List<Field> fields, List<Writer> members, List<UnaryOperator<Object>> getters) {
            super(new StructType(fields));
            this.fields = fields.toArray(Field[]::new);
            this.members = members.toArray(Writer[]::new);
            this.getters = new ArrayList<>(getters);
        }

        @Override
        final void writePresent(Object value) {
            writeMembers(value);
        }

        final void writeMembers(@Nullable Object value) {
            for (int i = 0; i < members.length; i++) {
                Object member = value == null ? null : getters.get(i).apply(value);
                if (member == null && !fields[i].nullable()) {
                    throw SparkTypes.nullRefused("the field `" + fields[i].name() + "`");
                }
                members[i].write(member);
            }
            size++;
        }

        @Override
        final void endEntry() {
            for (Writer member : members) {
                member.writeNull();
            }
            size++;
        }

        @Override
        final Vector build(long @Nullable [] bitmap) {
            return new StructVector(Arrays.stream(members).map(Writer::take).toList(), bitmap, size);
        }
    }

    /// Arrays and maps: ranges of elements.
    private abstract static class Ranges extends Nested {
        private int[] starts = new int[16];
        private int[] lengths = new int[16];
        private int start;
        int elements;

        Ranges(DataType type) {
            super(type);
        }

        /// Ends the range of the elements that were written since the last one.
        @Override
        final void endEntry() {
            if (size == starts.length) {
                starts = Arrays.copyOf(starts, 2 * size);
                lengths = Arrays.copyOf(lengths, 2 * size);
            }
            starts[size] = start;
            lengths[size++] = elements - start;
            start = elements;
        }

        @Override
        final Vector build(long @Nullable [] bitmap) {
            Vector built = new ListVector(
                    takeElements(), Arrays.copyOf(starts, size), Arrays.copyOf(lengths, size), bitmap, size);
            start = 0;
            elements = 0;
            return built;
        }

        abstract Vector takeElements();
    }

    private static final class Lists extends Ranges {
        private final Writer element;
        private final boolean containsNull;

        Lists(Writer element, boolean containsNull) {
            super(new ArrayType(element.type, containsNull));
            this.element = element;
            this.containsNull = containsNull;
        }

        @Override
        void writePresent(Object value) {
            if (value instanceof scala.collection.Iterable<?> collection) {
                for (var each = collection.iterator(); each.hasNext(); ) {
                    add(each.next());
                }
            } else if (value.getClass().isArray()) {
                for (int i = 0, length = ScalaRunTime.array_length(value); i < length; i++) {
                    add(ScalaRunTime.array_apply(value, i));
                }
            } else {
                ((Iterable<?>) value).forEach(this::add);
            }
            endEntry();
        }

        private void add(@Nullable Object value) {
            if (value == null && !containsNull) {
                throw SparkTypes.nullRefused("an array");
            }
            element.write(value);
            elements++;
        }

        @Override
        Vector takeElements() {
            return element.take();
        }
    }

    private static final class Maps extends Ranges {
        private final Writer keys;
        private final Writer values;
        private final boolean containsNull;

        Maps(Writer keys, Writer values, boolean containsNull) {
            super(new MapType(keys.type, values.type, containsNull));
            this.keys = keys;
            this.values = values;
            this.containsNull = containsNull;
        }

        @Override
        void writePresent(Object value) {
            if (value instanceof scala.collection.Map<?, ?> map) {
                for (var each = map.iterator(); each.hasNext(); ) {
                    Tuple2<?, ?> entry = each.next();
                    add(entry._1(), entry._2());
                }
            } else {
                ((Map<?, ?>) value).forEach(this::add);
            }
            endEntry();
        }

        private void add(@Nullable Object key, @Nullable Object value) {
            if (key == null || key instanceof scala.None$) {
                throw new VonkException(VonkException.Kind.RUNTIME, "NULL_MAP_KEY", "A map's key cannot be null.");
            }
            if (value == null && !containsNull) {
                throw SparkTypes.nullRefused("a map");
            }
            keys.write(key);
            values.write(value);
            elements++;
        }

        @Override
        Vector takeElements() {
            return new StructVector(List.of(keys.take(), values.take()), null, elements);
        }
    }
}
