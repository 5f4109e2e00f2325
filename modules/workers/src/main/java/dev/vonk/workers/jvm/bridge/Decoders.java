package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.cast.StoreAssignment;
import dev.vonk.workers.jvm.JvmFunction.Conversions;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.ArrayEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.EncoderField;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.IterableEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.JavaBeanEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.JavaEnumEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.MapEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.OptionEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.ProductEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.ScalaEnumEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.StructEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders.TransformingEncoder;
import org.apache.spark.sql.catalyst.encoders.Codec;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.jspecify.annotations.Nullable;
import scala.Enumeration;
import scala.Option;
import scala.Tuple2;
import scala.math.BigInt;

/// Fits one of Spark's encoders to the type of the values at hand. Members are found by name, those of tuples by
/// position, and a type may be widened to what the encoder has.
///
/// @param narrows whether casts that can lose something are allowed too, as they are for the arguments of a `udf`
record Decoders(Conversions conversions, boolean narrows) {
    /// For the values that a `Row` holds.
    Decoder plain(DataType type) {
        return switch (type) {
            case StructType struct ->
                struct(
                        struct,
                        positions(struct),
                        struct.types().stream().map(this::plain).toList(),
                        row(SparkTypes.toSpark(struct)));
            case ArrayType array ->
                list(
                        array,
                        plain(array.element()),
                        Containers.collection(scala.collection.mutable.ArraySeq.class, Object.class));
            case MapType map -> map(map, plain(map.key()), plain(map.value()), scala.collection.immutable.Map.class);
            default ->
                Leaves.decoder(
                        type,
                        !conversions.javaTime()
                                ? Object.class
                                : type == SimpleType.DATE ? LocalDate.class : Instant.class);
        };
    }

    /// For the objects of a Dataset, from structs of all its columns.
    Decoder ofRows(AgnosticEncoder<?> encoder, StructType columns) {
        if (encoder.isStruct()) {
            return of(encoder, columns, "");
        }
        requireWidth(1, columns, encoder);
        Decoder value =
                required(encoder, columns.types().getFirst(), columns.names().getFirst());
        return struct(columns, List.of(0), List.of(value), members -> members[0]);
    }

    /// As [#of], but a null is an error where the encoder makes primitives.
    Decoder required(AgnosticEncoder<?> encoder, DataType given, String path) {
        Decoder decoder = of(encoder, given, path);
        return encoder.isPrimitive() ? decoder.refusingNulls("`" + path + "`") : decoder;
    }

    /// @param path of the value, for messages. It is empty for a whole row.
    Decoder of(AgnosticEncoder<?> encoder, DataType given, String path) {
        if (given == SimpleType.NULL && !(encoder instanceof OptionEncoder)) {
            return plain(given);
        }
        return switch (encoder) {
            case OptionEncoder<?> option ->
                of(option.elementEncoder(), given, path).then(Option::apply);
            case TransformingEncoder<?, ?> transforming -> {
                Codec<Object, Object> codec = Members.codec(transforming);
                boolean serialises = codec.getClass().getSimpleName().startsWith("JavaSerializationCodec");
                yield of(transforming.transformed(), given, path)
                        .then(value -> value == null
                                ? null
                                : serialises ? Packet.readObject((byte[]) value) : codec.decode(value));
            }
            case ArrayEncoder<?> array
            when given instanceof ArrayType type ->
                list(
                        type,
                        required(array.element(), type.element(), path),
                        Containers.array(SparkTypes.classOf(array.element())));
            case IterableEncoder<?, ?> iterable
            when given instanceof ArrayType type ->
                list(
                        type,
                        required(iterable.element(), type.element(), path),
                        Containers.collection(SparkTypes.classOf(iterable), SparkTypes.classOf(iterable.element())));
            case MapEncoder<?, ?, ?> map
            when given instanceof MapType type ->
                map(
                        type,
                        required(map.keyEncoder(), type.key(), path),
                        required(map.valueEncoder(), type.value(), path),
                        SparkTypes.classOf(map));
            case StructEncoder<?> struct
            when given instanceof StructType type ->
                SparkTypes.isAnyRow(struct) ? plain(type) : struct(struct, type, path);
            case ArrayEncoder<?> _, IterableEncoder<?, ?> _, MapEncoder<?, ?, ?> _, StructEncoder<?> _ ->
                throw cannotCast(given, encoder, path);
            case JavaEnumEncoder<?> _ -> {
                Members.Maker valueOf = Members.spread(Members.method(SparkTypes.classOf(encoder), "valueOf", 1));
                yield leaf(encoder, given, path).then(name -> name == null ? null : valueOf.apply(new Object[] {name}));
            }
            case ScalaEnumEncoder<?, ?> values -> {
                var names = (Enumeration) Members.module(
                        values.parent().getName(), values.parent().getClassLoader());
                yield leaf(encoder, given, path).then(name -> name == null ? null : names.withName((String) name));
            }
            default -> leaf(encoder, given, path);
        };
    }

    private Decoder leaf(AgnosticEncoder<?> encoder, DataType given, String path) {
        DataType type = SparkTypes.ofLeaf(encoder);
        Class<?> made = SparkTypes.classOf(encoder);
        // A decimal object carries its own scale, and a String has no collation.
        boolean takesAny = (given instanceof DecimalType
                        && type instanceof DecimalType
                        && made != BigInt.class
                        && made != BigInteger.class)
                || (given instanceof StringType && type instanceof StringType);
        if (takesAny) {
            return Leaves.decoder(given, made);
        }
        boolean casts = StoreAssignment.isLossless(given, type)
                || (narrows
                        && (given instanceof StringType
                                || (given.isNumeric() && type.isNumeric())
                                || given == SimpleType.TIMESTAMP && type == SimpleType.DATE)
                        && CastRules.allows(given, type, conversions.ansi()));
        if (!casts) {
            throw cannotCast(given, encoder, path);
        }
        return Leaves.decoder(type, made);
    }

    private Decoder struct(StructEncoder<?> encoder, StructType given, String path) {
        List<EncoderField> fields = SparkTypes.fields(encoder);
        Members.Maker maker = switch (encoder) {
            case ProductEncoder<?> product -> Members.product(product);
            case JavaBeanEncoder<?> bean -> {
                fields = fields.stream()
                        .filter(field -> field.writeMethod().isDefined())
                        .toList();
                yield Members.bean(SparkTypes.classOf(bean), fields);
            }
            default -> row(encoder.schema());
        };
        boolean byPosition = SparkTypes.classOf(encoder).getName().startsWith("scala.Tuple")
                || !(encoder instanceof ProductEncoder || encoder instanceof JavaBeanEncoder);
        if (byPosition) {
            requireWidth(fields.size(), given, encoder);
        }
        List<Integer> positions = new ArrayList<>();
        List<Decoder> members = new ArrayList<>();
        for (EncoderField field : fields) {
            int position = byPosition ? positions.size() : find(field.name(), given, path);
            positions.add(position);
            members.add(required(
                    field.enc(),
                    given.fields().get(position).type(),
                    path.isEmpty() ? field.name() : path + "." + field.name()));
        }
        return struct(given, positions, members, maker);
    }

    /// `members` decode the fields at `positions`. Other fields are not looked at.
    private static Decoder struct(
            StructType given, List<Integer> positions, List<Decoder> members, Members.Maker maker) {
        List<Field> wanted = new ArrayList<>(given.fields());
        for (int i = 0; i < members.size(); i++) {
            Field field = wanted.get(positions.get(i));
            if (!field.type().equals(members.get(i).type())) {
                wanted.set(
                        positions.get(i), new Field(field.name(), members.get(i).type(), true));
            }
        }
        return new Decoder(new StructType(wanted), (values, scratch) -> {
            StructVector struct = (StructVector) values.flatten(scratch);
            Selection present = present(struct, scratch);
            @Nullable Object[][] columns = new Object[members.size()][];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = members.get(i)
                        .decode(struct.fields().get(positions.get(i)).take(present, scratch), scratch);
            }
            @Nullable Object[] objects = new Object[struct.size()];
            @Nullable Object[] parts = new Object[columns.length];
            for (int row = 0; row < present.count(); row++) {
                for (int i = 0; i < parts.length; i++) {
                    parts[i] = columns[i][row];
                }
                objects[present.rows()[row]] = maker.apply(parts);
            }
            return objects;
        });
    }

    private static Selection present(StructVector struct, Scratch scratch) {
        long[] nulls = struct.nulls();
        return nulls == null ? Selection.all(struct.size()) : Selection.notNull(nulls, struct.size(), scratch);
    }

    private static Decoder list(ArrayType given, Decoder element, Containers.Filler filler) {
        return ranges(
                element.type().equals(given.element()) ? given : new ArrayType(element.type(), true), element, filler);
    }

    private static Decoder map(MapType given, Decoder key, Decoder value, Class<?> made) {
        boolean same = key.type().equals(given.key()) && value.type().equals(given.value());
        return ranges(
                same ? given : new MapType(key.type(), value.type(), true),
                struct(given.entry(), List.of(0, 1), List.of(key, value), pair -> new Tuple2<>(pair[0], pair[1])),
                Containers.map(made));
    }

    private static Decoder ranges(DataType type, Decoder element, Containers.Filler filler) {
        return new Decoder(type, (values, scratch) -> {
            ListVector lists = ((ListVector) values.flatten(scratch)).pack(scratch);
            @Nullable Object[] elements = element.decode(lists.elements(), scratch);
            @Nullable Object[] objects = new Object[lists.size()];
            for (int row = 0; row < objects.length; row++) {
                if (!lists.isNull(row)) {
                    objects[row] = filler.make(elements, lists.starts()[row], lists.lengths()[row]);
                }
            }
            return objects;
        });
    }

    private static Members.Maker row(org.apache.spark.sql.types.StructType schema) {
        return members -> new GenericRowWithSchema(Arrays.copyOf(members, members.length), schema);
    }

    private static List<Integer> positions(StructType struct) {
        return IntStream.range(0, struct.fields().size()).boxed().toList();
    }

    private int find(String name, StructType given, String path) {
        List<String> names = given.names();
        List<Integer> found = positions(given).stream()
                .filter(i -> conversions.caseSensitive()
                        ? names.get(i).equals(name)
                        : names.get(i).equalsIgnoreCase(name))
                .toList();
        if (found.size() == 1) {
            return found.getFirst();
        }
        String among = " `" + name + "` among " + (path.isEmpty() ? "the columns " : "the fields of `" + path + "`, ")
                + names + ".";
        throw found.isEmpty()
                ? VonkException.analysis(
                        path.isEmpty() ? "UNRESOLVED_COLUMN.WITH_SUGGESTION" : "FIELD_NOT_FOUND", "There is no" + among)
                : VonkException.analysis(
                        path.isEmpty() ? "AMBIGUOUS_REFERENCE" : "AMBIGUOUS_REFERENCE_TO_FIELDS",
                        "There is more than one" + among);
    }

    private static void requireWidth(int width, StructType given, AgnosticEncoder<?> encoder) {
        if (given.fields().size() != width) {
            throw VonkException.analysis(
                    "UNSUPPORTED_DESERIALIZER.FIELD_NUMBER_MISMATCH",
                    "A " + SparkTypes.classOf(encoder).getSimpleName() + " cannot be made from " + given.sql()
                            + ": it takes " + width + (width == 1 ? " value." : " values."));
        }
    }

    private static VonkException cannotCast(DataType given, AgnosticEncoder<?> encoder, String path) {
        return VonkException.analysis(
                "CANNOT_UP_CAST_DATATYPE",
                "`" + path + "` is of type " + given.sql() + ", which does not always fit the "
                        + SparkTypes.classOf(encoder).getSimpleName() + " that it is read as. Cast it first.");
    }
}
