package dev.vonk.connect.translate;

import dev.vonk.data.Bytes;
import dev.vonk.data.CalendarInterval;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.syntax.Expr;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.connect.proto.Expression;
import org.jspecify.annotations.Nullable;

/// Translates the values of `lit`.
final class Literals {
    private Literals() {}

    static Expr.Literal translate(Expression.Literal literal) {
        return translate(literal, literal.hasDataType() ? Types.fromProto(literal.getDataType()) : null);
    }

    /// `declared` is the type given for this value or for one around it. A collection needs it.
    @SuppressWarnings("deprecation") // Clients before 4.1 give a collection's type inside it.
    private static Expr.Literal translate(Expression.Literal literal, @Nullable DataType declared) {
        return switch (literal.getLiteralTypeCase()) {
            case NULL -> new Expr.Literal(declared == null ? Types.fromProto(literal.getNull()) : declared, null);
            case BOOLEAN -> new Expr.Literal(SimpleType.BOOLEAN, literal.getBoolean());
            case BYTE -> whole(SimpleType.BYTE, (byte) literal.getByte());
            case SHORT -> whole(SimpleType.SHORT, (short) literal.getShort());
            case INTEGER -> whole(SimpleType.INT, literal.getInteger());
            case LONG -> whole(SimpleType.LONG, literal.getLong());
            case FLOAT -> new Expr.Literal(SimpleType.FLOAT, (double) literal.getFloat());
            case DOUBLE -> new Expr.Literal(SimpleType.DOUBLE, literal.getDouble());
            case DECIMAL -> decimal(literal.getDecimal(), declared);
            case STRING ->
                new Expr.Literal(
                        StringType.STRING, new Bytes(literal.getStringBytes().toByteArray()));
            case BINARY ->
                new Expr.Literal(
                        SimpleType.BINARY, new Bytes(literal.getBinary().toByteArray()));
            case DATE -> whole(SimpleType.DATE, literal.getDate());
            case TIMESTAMP -> whole(SimpleType.TIMESTAMP, literal.getTimestamp());
            case TIMESTAMP_NTZ -> whole(SimpleType.TIMESTAMP_NTZ, literal.getTimestampNtz());
            case TIME -> {
                var time = literal.getTime();
                TimeType type = time.hasPrecision() ? new TimeType(time.getPrecision()) : TimeType.TIME;
                yield whole(type, time.getNano() - time.getNano() % type.step());
            }
            case CALENDAR_INTERVAL -> {
                var span = literal.getCalendarInterval();
                yield new Expr.Literal(
                        SimpleType.CALENDAR_INTERVAL,
                        new CalendarInterval(span.getMonths(), span.getDays(), span.getMicroseconds()));
            }
            case YEAR_MONTH_INTERVAL -> interval(IntervalType.YEAR_TO_MONTH, declared, literal.getYearMonthInterval());
            case DAY_TIME_INTERVAL -> interval(IntervalType.DAY_TO_SECOND, declared, literal.getDayTimeInterval());
            case ARRAY -> {
                Expression.Literal.Array array = literal.getArray();
                ArrayType type = declared instanceof ArrayType given
                        ? given
                        : new ArrayType(Types.fromProto(array.getElementType()), true);
                List<@Nullable Object> elements = new ArrayList<>();
                array.getElementsList().forEach(element -> elements.add(value(element, type.element())));
                yield new Expr.Literal(type, elements);
            }
            case MAP -> {
                Expression.Literal.Map map = literal.getMap();
                yield map(
                        map,
                        declared instanceof MapType given
                                ? given
                                : new MapType(
                                        Types.fromProto(map.getKeyType()), Types.fromProto(map.getValueType()), true));
            }
            case STRUCT -> {
                Expression.Literal.Struct struct = literal.getStruct();
                yield struct(struct, declared == null ? Types.fromProto(struct.getStructType()) : declared);
            }
            default -> throw Refusals.unsupported("literal", literal.getLiteralTypeCase());
        };
    }

    private static Expr.Literal whole(DataType type, long value) {
        return new Expr.Literal(type, value);
    }

    private static Expr.Literal interval(IntervalType widest, @Nullable DataType declared, long value) {
        return whole(
                declared instanceof IntervalType given && given.countsMonths() == widest.countsMonths()
                        ? given
                        : widest,
                value);
    }

    /// A client's precision and scale are the least that the type has: PySpark sends (10, 0) with any value.
    private static Expr.Literal decimal(Expression.Literal.Decimal decimal, @Nullable DataType declared) {
        BigDecimal value;
        try {
            value = new BigDecimal(decimal.getValue());
        } catch (NumberFormatException _) {
            throw new VonkException(
                    VonkException.Kind.NUMBER_FORMAT,
                    "CAST_INVALID_INPUT",
                    "A decimal cannot hold " + decimal.getValue() + ".");
        }
        int leastPrecision = declared instanceof DecimalType given ? given.precision() : decimal.getPrecision();
        int leastScale = declared instanceof DecimalType given ? given.scale() : decimal.getScale();
        int scale = Math.max(value.scale(), Math.max(0, leastScale));
        long digits = value.signum() == 0 ? 1 : (long) value.precision() - value.scale() + scale;
        DecimalType type =
                new DecimalType(Math.clamp(Math.max(digits, leastPrecision), scale, Integer.MAX_VALUE), scale);
        return new Expr.Literal(type, value.setScale(scale));
    }

    private static Expr.Literal map(Expression.Literal.Map map, MapType type) {
        if (map.getKeysCount() != map.getValuesCount()) {
            throw Refusals.invalid("a map has not as many values as keys");
        }
        List<List<@Nullable Object>> entries = new ArrayList<>();
        for (int i = 0; i < map.getKeysCount(); i++) {
            entries.add(Arrays.<@Nullable Object>asList(
                    value(map.getKeys(i), type.key()), value(map.getValues(i), type.value())));
        }
        return new Expr.Literal(type, entries);
    }

    private static Expr.Literal struct(Expression.Literal.Struct struct, DataType type) {
        if (!(type instanceof StructType(List<Field> fields)) || fields.size() != struct.getElementsCount()) {
            throw Refusals.invalid("a struct does not match its type, " + type.sql());
        }
        List<@Nullable Object> members = new ArrayList<>();
        for (Field field : fields) {
            members.add(value(struct.getElements(members.size()), field.type()));
        }
        return new Expr.Literal(type, members);
    }

    private static @Nullable Object value(Expression.Literal member, DataType type) {
        Expr.Literal translated = translate(member, type);
        if (!translated.type().equals(type)) {
            throw Refusals.invalid(
                    "a value of " + translated.type().sql() + " stands where " + type.sql() + " is declared");
        }
        return translated.value();
    }
}
