package dev.vonk.workers.jvm.bridge;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoder;
import org.apache.spark.sql.catalyst.encoders.AgnosticEncoders;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.YearMonthIntervalType;
import scala.jdk.javaapi.CollectionConverters;

/// Converts between our types and the client's.
final class SparkTypes {
    private static final Map<DataType, org.apache.spark.sql.types.DataType> SIMPLE = Map.ofEntries(
            Map.entry(SimpleType.NULL, DataTypes.NullType),
            Map.entry(SimpleType.BOOLEAN, DataTypes.BooleanType),
            Map.entry(SimpleType.BYTE, DataTypes.ByteType),
            Map.entry(SimpleType.SHORT, DataTypes.ShortType),
            Map.entry(SimpleType.INT, DataTypes.IntegerType),
            Map.entry(SimpleType.LONG, DataTypes.LongType),
            Map.entry(SimpleType.FLOAT, DataTypes.FloatType),
            Map.entry(SimpleType.DOUBLE, DataTypes.DoubleType),
            Map.entry(SimpleType.DATE, DataTypes.DateType),
            Map.entry(SimpleType.TIMESTAMP, DataTypes.TimestampType),
            Map.entry(SimpleType.TIMESTAMP_NTZ, DataTypes.TimestampNTZType),
            Map.entry(SimpleType.CALENDAR_INTERVAL, DataTypes.CalendarIntervalType),
            Map.entry(SimpleType.BINARY, DataTypes.BinaryType),
            Map.entry(SimpleType.VARIANT, DataTypes.VariantType),
            Map.entry(StringType.STRING, DataTypes.StringType));
    private static final Map<String, DataType> BY_NAME = new HashMap<>();
    private static final List<IntervalType.Unit> UNITS = List.of(IntervalType.Unit.values());
    private static final int FIRST_DAY_UNIT = UNITS.indexOf(IntervalType.Unit.DAY);
    private static final String COLLATED = "string collate ";

    static {
        SIMPLE.forEach((ours, theirs) -> BY_NAME.put(theirs.typeName(), ours));
    }

    private SparkTypes() {}

    static org.apache.spark.sql.types.DataType toSpark(DataType type) {
        return switch (type) {
            case StructType struct -> toSpark(struct);
            case ArrayType array -> DataTypes.createArrayType(toSpark(array.element()), array.containsNull());
            case MapType map ->
                DataTypes.createMapType(toSpark(map.key()), toSpark(map.value()), map.valueContainsNull());
            case DecimalType decimal -> DataTypes.createDecimalType(decimal.precision(), decimal.scale());
            default ->
                SIMPLE.containsKey(type) ? SIMPLE.get(type) : org.apache.spark.sql.types.DataType.fromDDL(type.sql());
        };
    }

    static org.apache.spark.sql.types.StructType toSpark(StructType struct) {
        return new org.apache.spark.sql.types.StructType(struct.fields().stream()
                .map(field -> new StructField(
                        field.name(),
                        toSpark(field.type()),
                        field.nullable(),
                        field.hasMetadata() ? Metadata.fromJson(field.metadata()) : Metadata.empty()))
                .toArray(StructField[]::new));
    }

    /// The type of an encoder that has no parts. Some classes of types came after Spark 4.0, so these go by name.
    static DataType ofLeaf(AgnosticEncoder<?> encoder) {
        String name = encoder.dataType().typeName();
        return switch (encoder.dataType()) {
            case org.apache.spark.sql.types.DecimalType decimal ->
                new DecimalType(decimal.precision(), decimal.scale());
            case YearMonthIntervalType months ->
                new IntervalType(UNITS.get(months.startField()), UNITS.get(months.endField()));
            case DayTimeIntervalType time ->
                new IntervalType(
                        UNITS.get(FIRST_DAY_UNIT + time.startField()), UNITS.get(FIRST_DAY_UNIT + time.endField()));
            default -> {
                if (name.startsWith(COLLATED)) {
                    yield new StringType(Collation.named(name.substring(COLLATED.length())));
                }
                DataType type = name.matches("(var)?char\\(.*")
                        ? StringType.STRING
                        : name.startsWith("time(") ? TimeType.TIME : BY_NAME.get(name);
                if (type == null || encoder instanceof AgnosticEncoders.UDTEncoder) {
                    throw VonkException.unsupported("the type " + name + " in a Java or Scala function");
                }
                yield type;
            }
        };
    }

    static List<AgnosticEncoders.EncoderField> fields(AgnosticEncoders.StructEncoder<?> encoder) {
        return CollectionConverters.asJava(encoder.fields());
    }

    static Class<?> classOf(AgnosticEncoder<?> encoder) {
        return encoder.clsTag().runtimeClass();
    }

    /// Whether it is the encoder of a DataFrame's rows, which says nothing of their columns.
    static boolean isAnyRow(AgnosticEncoder<?> encoder) {
        return encoder instanceof AgnosticEncoders.UnboundRowEncoder$;
    }

    static VonkException nullRefused(String place) {
        return new VonkException(
                VonkException.Kind.RUNTIME,
                "NOT_NULL_ASSERT_VIOLATION",
                "There is a null in " + place
                        + ", which takes none. Use an Option or a class such as java.lang.Integer.");
    }
}
