package dev.vonk.sql;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One row of a result, or one struct. Values have the Java types that Spark gives them with its `java.time` API:
/// `Integer`, `BigDecimal`, `String`, `byte[]`, `LocalDate`, `Instant`, `LocalDateTime`, `Period`, `Duration`, `List`,
/// `Map` and `Row`.
public final class Row {
    private final StructType schema;
    private final int size;
    private final IntFunction<@Nullable Object> values;

    private Row(StructType schema, int size, IntFunction<@Nullable Object> values) {
        this.schema = schema;
        this.size = size;
        this.values = values;
    }

    /// A row of Java values. It has no schema until a dataset gives it one.
    public static Row of(@Nullable Object... values) {
        return new Row(new StructType(List.of()), values.length, Arrays.asList(values.clone())::get);
    }

    /// A row of Java values, one for each field. It keeps the array.
    public static Row withSchema(StructType schema, @Nullable Object[] values) {
        return new Row(schema, values.length, Arrays.asList(values)::get);
    }

    static Row ofBoxed(StructType schema, List<?> boxed) {
        return new Row(
                schema,
                boxed.size(),
                position -> JavaValues.toJava(schema.fields().get(position).type(), boxed.get(position)));
    }

    public StructType schema() {
        return schema;
    }

    public int size() {
        return size;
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
        return values.apply(position);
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

    @SuppressWarnings("unchecked") // Spark's signature.
    public <T> @Nullable List<T> getList(int position) {
        return (List<T>) get(position);
    }

    public @Nullable Row getStruct(int position) {
        return (Row) get(position);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Row row && Arrays.deepEquals(toArray(), row.toArray());
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(toArray());
    }

    @Override
    public String toString() {
        return IntStream.range(0, size())
                .mapToObj(position -> String.valueOf(get(position)))
                .collect(joining(",", "[", "]"));
    }

    private @Nullable Object[] toArray() {
        return IntStream.range(0, size).mapToObj(values).toArray();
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
}
