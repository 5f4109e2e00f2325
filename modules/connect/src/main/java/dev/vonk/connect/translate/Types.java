package dev.vonk.connect.translate;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Collation;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.data.type.TypeJson;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/// Types to and from the protocol's form, and from the text in which clients also send them.
public final class Types {
    private static final List<IntervalType.Unit> MONTH_UNITS = List.of(IntervalType.Unit.YEAR, IntervalType.Unit.MONTH);
    private static final List<IntervalType.Unit> TIME_UNITS =
            List.of(IntervalType.Unit.DAY, IntervalType.Unit.HOUR, IntervalType.Unit.MINUTE, IntervalType.Unit.SECOND);

    /// The start of most schemas, and of no single type.
    private static final Pattern TWO_COLUMNS = Pattern.compile("[\\w\\s:]++,");

    private Types() {}

    /// A type or a list of columns, in DDL.
    public static DataType parse(String ddl) {
        if (TWO_COLUMNS.matcher(ddl).lookingAt()) {
            return SqlParser.schema(ddl);
        }
        try {
            return SqlParser.dataType(ddl);
        } catch (VonkException notAType) {
            if (notAType.kind() != VonkException.Kind.PARSE) {
                throw notAType;
            }
            return SqlParser.schema(ddl);
        }
    }

    /// A schema in JSON or DDL. Any other type stands for one column of that type, called `value`.
    public static StructType parseSchema(String text) {
        boolean isJson =
                text.stripLeading().startsWith("{") || text.stripLeading().startsWith("\"");

        DataType type = isJson ? TypeJson.parse(text) : parse(text);
        return type instanceof StructType schema ? schema : new StructType(List.of(new Field("value", type, true)));
    }

    static DataType fromProto(org.apache.spark.connect.proto.DataType type) {
        return switch (type.getKindCase()) {
            case NULL -> SimpleType.NULL;
            case BOOLEAN -> SimpleType.BOOLEAN;
            case BYTE -> SimpleType.BYTE;
            case SHORT -> SimpleType.SHORT;
            case INTEGER -> SimpleType.INT;
            case LONG -> SimpleType.LONG;
            case FLOAT -> SimpleType.FLOAT;
            case DOUBLE -> SimpleType.DOUBLE;
            case DATE -> SimpleType.DATE;
            case TIMESTAMP -> SimpleType.TIMESTAMP;
            case TIMESTAMP_NTZ -> SimpleType.TIMESTAMP_NTZ;
            case TIME ->
                type.getTime().hasPrecision() ? new TimeType(type.getTime().getPrecision()) : TimeType.TIME;
            case CALENDAR_INTERVAL -> SimpleType.CALENDAR_INTERVAL;
            case VARIANT -> SimpleType.VARIANT;
            case BINARY -> SimpleType.BINARY;
            case STRING -> {
                String collation = type.getString().getCollation();
                yield collation.isEmpty() ? StringType.STRING : new StringType(Collation.named(collation));
            }
            case DECIMAL -> {
                var decimal = type.getDecimal();
                yield new DecimalType(decimal.hasPrecision() ? decimal.getPrecision() : 10, decimal.getScale());
            }
            case YEAR_MONTH_INTERVAL -> {
                var interval = type.getYearMonthInterval();
                int end = interval.hasStartField() ? interval.getStartField() : MONTH_UNITS.size() - 1;
                yield interval(
                        MONTH_UNITS, interval.getStartField(), interval.hasEndField() ? interval.getEndField() : end);
            }
            case DAY_TIME_INTERVAL -> {
                var interval = type.getDayTimeInterval();
                int end = interval.hasStartField() ? interval.getStartField() : TIME_UNITS.size() - 1;
                yield interval(
                        TIME_UNITS, interval.getStartField(), interval.hasEndField() ? interval.getEndField() : end);
            }
            case ARRAY ->
                new ArrayType(
                        fromProto(type.getArray().getElementType()),
                        type.getArray().getContainsNull());
            case MAP -> {
                var map = type.getMap();
                yield new MapType(
                        fromProto(map.getKeyType()), fromProto(map.getValueType()), map.getValueContainsNull());
            }
            case STRUCT -> {
                List<Field> fields = new ArrayList<>();
                for (var field : type.getStruct().getFieldsList()) {

                    fields.add(new Field(
                            field.getName(), fromProto(field.getDataType()), field.getNullable(), field.getMetadata()));
                }
                yield new StructType(fields);
            }
            case UNPARSED -> parse(type.getUnparsed().getDataTypeString());
            default -> throw Refusals.unsupported("type", type.getKindCase());
        };
    }

    @SuppressWarnings("SelfSet") // The getter of a choice that is not yet made returns its empty message.
    public static org.apache.spark.connect.proto.DataType toProto(DataType type) {
        var out = org.apache.spark.connect.proto.DataType.newBuilder();
        return (switch (type) {
                    case SimpleType.NULL -> out.setNull(out.getNull());
                    case SimpleType.BOOLEAN -> out.setBoolean(out.getBoolean());
                    case SimpleType.BYTE -> out.setByte(out.getByte());
                    case SimpleType.SHORT -> out.setShort(out.getShort());
                    case SimpleType.INT -> out.setInteger(out.getInteger());
                    case SimpleType.LONG -> out.setLong(out.getLong());
                    case SimpleType.FLOAT -> out.setFloat(out.getFloat());
                    case SimpleType.DOUBLE -> out.setDouble(out.getDouble());
                    case SimpleType.DATE -> out.setDate(out.getDate());
                    case SimpleType.TIMESTAMP -> out.setTimestamp(out.getTimestamp());
                    case SimpleType.TIMESTAMP_NTZ -> out.setTimestampNtz(out.getTimestampNtz());
                    case TimeType(int precision) ->
                        out.setTime(out.getTime().toBuilder().setPrecision(precision));
                    case SimpleType.CALENDAR_INTERVAL -> out.setCalendarInterval(out.getCalendarInterval());
                    case SimpleType.VARIANT -> out.setVariant(out.getVariant());
                    case SimpleType.BINARY -> out.setBinary(out.getBinary());
                    // A newer client takes any name for a collation that the user has written.
                    case StringType string when string.equals(StringType.STRING) -> out.setString(out.getString());
                    case StringType string ->
                        out.setString(out.getString().toBuilder()
                                .setCollation(string.collation().name()));
                    case DecimalType(int precision, int scale) ->
                        out.setDecimal(out.getDecimal().toBuilder()
                                .setPrecision(precision)
                                .setScale(scale));
                    case IntervalType(var start, var end) ->
                        start.countsMonths()
                                ? out.setYearMonthInterval(out.getYearMonthInterval().toBuilder()
                                        .setStartField(MONTH_UNITS.indexOf(start))
                                        .setEndField(MONTH_UNITS.indexOf(end)))
                                : out.setDayTimeInterval(out.getDayTimeInterval().toBuilder()
                                        .setStartField(TIME_UNITS.indexOf(start))
                                        .setEndField(TIME_UNITS.indexOf(end)));
                    case ArrayType array ->
                        out.setArray(out.getArray().toBuilder()
                                .setElementType(toProto(array.element()))
                                .setContainsNull(array.containsNull()));
                    case MapType map ->
                        out.setMap(out.getMap().toBuilder()
                                .setKeyType(toProto(map.key()))
                                .setValueType(toProto(map.value()))
                                .setValueContainsNull(map.valueContainsNull()));
                    case StructType struct ->
                        out.setStruct(out.getStruct().toBuilder()
                                .addAllFields(struct.fields().stream()
                                        .map(Types::toProto)
                                        .toList()));
                })
                .build();
    }

    private static org.apache.spark.connect.proto.DataType.StructField toProto(Field field) {
        return org.apache.spark.connect.proto.DataType.StructField.newBuilder()
                .setName(field.name())
                .setDataType(toProto(field.type()))
                .setNullable(field.nullable())
                .setMetadata(field.metadata())
                .build();
    }

    private static IntervalType interval(List<IntervalType.Unit> units, int start, int end) {
        if (start < 0 || start > end || end >= units.size()) {
            throw Refusals.invalid("an interval type has the units " + start + " to " + end);
        }
        return new IntervalType(units.get(start), units.get(end));
    }
}
