package dev.vonk.sql;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.error.Suggestions;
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
import dev.vonk.data.vector.Vector;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One row of a result, or one struct. Values have the Java types that Spark gives them with its `java.time` API:
/// `Integer`, `BigDecimal`, `String`, `byte[]`, `LocalDate`, `Instant`, `LocalDateTime`, `Period`, `Duration`, `List`,
/// `Map` and `Row`.
public final class Row {
    private final StructType schema;
    /// Gives each field as the engine boxes it.
    private final IntFunction<@Nullable Object> values;

    Row(StructType schema, List<Vector> columns, int row) {
        this(schema, position -> Values.get(schema.fields().get(position).type(), columns.get(position), row));
    }

    private Row(StructType schema, IntFunction<@Nullable Object> values) {
        this.schema = schema;
        this.values = values;
    }

    public StructType schema() {
        return schema;
    }

    public int size() {
        return schema.fields().size();
    }

    public int fieldIndex(String name) {
        int position = schema.names().indexOf(name);
        if (position < 0) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "FIELD_NOT_FOUND",
                    "The row has no field `" + name + "`." + Suggestions.didYouMean(name, schema.names()));
        }
        return position;
    }

    public @Nullable Object get(int position) {
        return toJava(schema.fields().get(position).type(), values.apply(position));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Spark's signature.
    public <T> @Nullable T getAs(String name) {
        return (T) get(fieldIndex(name));
    }

    public boolean isNullAt(int position) {
        return values.apply(position) == null;
    }

    public boolean getBoolean(int position) {
        return (Boolean) present(position);
    }

    public int getInt(int position) {
        return (Integer) present(position);
    }

    public long getLong(int position) {
        return (Long) present(position);
    }

    public double getDouble(int position) {
        return (Double) present(position);
    }

    public @Nullable String getString(int position) {
        return (String) get(position);
    }

    public @Nullable BigDecimal getDecimal(int position) {
        return (BigDecimal) get(position);
    }

    public @Nullable LocalDate getLocalDate(int position) {
        return (LocalDate) get(position);
    }

    public @Nullable Instant getInstant(int position) {
        return (Instant) get(position);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Row row && boxed().equals(row.boxed());
    }

    @Override
    public int hashCode() {
        return boxed().hashCode();
    }

    @Override
    public String toString() {
        return IntStream.range(0, size())
                .mapToObj(position -> String.valueOf(get(position)))
                .collect(joining(",", "[", "]"));
    }

    private List<Optional<Object>> boxed() {
        return IntStream.range(0, size())
                .mapToObj(position -> Optional.<Object>ofNullable(values.apply(position)))
                .toList();
    }

    private Object present(int position) {
        Object value = get(position);
        if (value == null) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "ROW_VALUE_IS_NULL",
                    "The value at position " + position + " is null. Ask isNullAt first.");
        }
        return value;
    }

    private static @Nullable Object toJava(DataType type, @Nullable Object value) {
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
            case StringType _ -> value.toString();
            case IntervalType interval ->
                interval.countsMonths()
                        ? Period.ofMonths(((Long) value).intValue()).normalized()
                        : Duration.of((Long) value, ChronoUnit.MICROS);
            case StructType struct -> new Row(struct, ((List<?>) value)::get);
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
