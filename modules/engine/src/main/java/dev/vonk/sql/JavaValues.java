package dev.vonk.sql;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.syntax.Expr;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Converts between the Java values of a [Row] and the engine's boxed [dev.vonk.data.Values].
final class JavaValues {
    private static final Map<Class<?>, DataType> TYPES = Map.ofEntries(
            Map.entry(Boolean.class, SimpleType.BOOLEAN),
            Map.entry(Byte.class, SimpleType.BYTE),
            Map.entry(Short.class, SimpleType.SHORT),
            Map.entry(Integer.class, SimpleType.INT),
            Map.entry(Long.class, SimpleType.LONG),
            Map.entry(Float.class, SimpleType.FLOAT),
            Map.entry(Double.class, SimpleType.DOUBLE),
            Map.entry(BigDecimal.class, new DecimalType(38, 18)),
            Map.entry(String.class, StringType.STRING),
            Map.entry(byte[].class, SimpleType.BINARY),
            Map.entry(VariantVal.class, SimpleType.VARIANT),
            Map.entry(LocalDate.class, SimpleType.DATE),
            Map.entry(java.sql.Date.class, SimpleType.DATE),
            Map.entry(Instant.class, SimpleType.TIMESTAMP),
            Map.entry(java.sql.Timestamp.class, SimpleType.TIMESTAMP),
            Map.entry(LocalDateTime.class, SimpleType.TIMESTAMP_NTZ),
            Map.entry(LocalTime.class, TimeType.TIME),
            Map.entry(Period.class, IntervalType.YEAR_TO_MONTH),
            Map.entry(Duration.class, IntervalType.DAY_TO_SECOND));

    private JavaValues() {}

    /// The type of a class that has no parts.
    static @Nullable DataType typeOf(Class<?> type) {
        return TYPES.get(type);
    }

    static Expr.Literal literal(@Nullable Object value) {
        DataType type = switch (value) {
            case null -> SimpleType.NULL;
            case BigDecimal decimal -> DecimalType.of(decimal.setScale(Math.max(0, decimal.scale())));
            default -> typeOf(value.getClass());
        };
        if (type == null) {
            throw VonkException.unsupported(
                    "literals of " + Objects.requireNonNull(value).getClass());
        }
        return new Expr.Literal(type, fromJava(type, value));
    }

    static @Nullable Object fromJava(DataType type, @Nullable Object value) {
        return switch (value) {
            case null -> null;
            case BigDecimal decimal
            when type instanceof DecimalType(int precision, int scale) -> {
                BigDecimal rounded = decimal.setScale(scale, RoundingMode.HALF_UP);
                if (rounded.precision() > precision) {
                    throw VonkException.arithmetic(
                            "NUMERIC_VALUE_OUT_OF_RANGE.WITHOUT_SUGGESTION",
                            decimal + " does not fit " + type.sql() + ".");
                }
                yield rounded;
            }
            case Row row
            when type instanceof StructType struct
                    && row.size() == struct.fields().size() -> {
                List<@Nullable Object> members = new ArrayList<>();
                struct.fields().forEach(field -> members.add(fromJava(field.type(), row.get(members.size()))));
                yield members;
            }
            case Collection<?> elements
            when type instanceof ArrayType array -> {
                List<@Nullable Object> converted = new ArrayList<>();
                elements.forEach(element -> converted.add(fromJava(array.element(), element)));
                yield converted;
            }
            case Map<?, ?> entries
            when type instanceof MapType map ->
                entries.entrySet().stream()
                        .map(entry -> Arrays.asList(
                                Objects.requireNonNull(fromJava(map.key(), entry.getKey()), "a map's key"),
                                fromJava(map.value(), entry.getValue())))
                        .toList();
            default -> scalar(type, value);
        };
    }

    private static Object scalar(DataType type, Object value) {
        DataType given = typeOf(value.getClass());
        boolean widens = given != null
                && (given.isIntegral() && type == SimpleType.LONG || given.isFloating() && type == SimpleType.DOUBLE);
        if (!type.equals(given) && !widens && !(given instanceof StringType && type instanceof StringType)) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "INVALID_EXTERNAL_TYPE",
                    "A " + value.getClass().getName() + " is not a value of type " + type.sql() + ".");
        }
        return switch (value) {
            case Number number -> type.isFloating() ? (Object) number.doubleValue() : (Object) number.longValue();
            case String text -> Bytes.of(text);
            case byte[] bytes -> new Bytes(bytes.clone());
            case VariantVal variant -> variant.encoded();
            case LocalDate date -> date.toEpochDay();
            case java.sql.Date date -> date.toLocalDate().toEpochDay();
            case Instant instant -> micros(instant.getEpochSecond(), instant.getNano());
            case java.sql.Timestamp timestamp -> scalar(type, timestamp.toInstant());
            case LocalDateTime moment -> scalar(SimpleType.TIMESTAMP, moment.toInstant(ZoneOffset.UTC));
            case LocalTime time -> time.truncatedTo(ChronoUnit.MICROS).toNanoOfDay();
            case Period period -> period.toTotalMonths();
            case Duration duration -> micros(duration.getSeconds(), duration.getNano());
            default -> value;
        };
    }

    private static long micros(long seconds, int nanos) {
        return Math.addExact(Math.multiplyExact(seconds, 1_000_000), nanos / 1000);
    }

    static @Nullable Object toJava(DataType type, @Nullable Object value) {
        if (value == null) {
            return null;
        }
        return switch (type) {
            case SimpleType.BYTE -> ((Long) value).byteValue();
            case SimpleType.SHORT -> ((Long) value).shortValue();
            case SimpleType.INT -> ((Long) value).intValue();
            case SimpleType.FLOAT -> ((Double) value).floatValue();
            case SimpleType.DATE -> LocalDate.ofEpochDay((Long) value);
            case SimpleType.TIMESTAMP -> Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS);
            case SimpleType.TIMESTAMP_NTZ ->
                LocalDateTime.ofEpochSecond(0, 0, ZoneOffset.UTC).plus((Long) value, ChronoUnit.MICROS);
            case TimeType _ -> LocalTime.ofNanoOfDay((Long) value);
            case SimpleType.BINARY -> ((Bytes) value).array();
            case SimpleType.VARIANT -> new VariantVal((Bytes) value);
            case StringType _ -> value.toString();
            case IntervalType interval ->
                interval.countsMonths()
                        ? Period.ofMonths(((Long) value).intValue()).normalized()
                        : Duration.of((Long) value, ChronoUnit.MICROS);
            case StructType struct -> Row.ofBoxed(struct, (List<?>) value);
            case ArrayType array -> {
                List<@Nullable Object> elements = new ArrayList<>();
                ((List<?>) value).forEach(element -> elements.add(toJava(array.element(), element)));
                yield elements;
            }
            case MapType map -> {
                Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
                for (Object entry : (List<?>) value) {
                    entries.put(
                            toJava(map.key(), ((List<?>) entry).getFirst()),
                            toJava(map.value(), ((List<?>) entry).getLast()));
                }
                yield entries;
            }
            case SimpleType _, DecimalType _ -> value;
        };
    }
}
