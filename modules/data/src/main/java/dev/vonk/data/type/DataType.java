package dev.vonk.data.type;

import static java.util.stream.Collectors.joining;

import java.util.Locale;

/// A Spark SQL type. What a value of each looks like outside a vector is told by [dev.vonk.data.Values].
public sealed interface DataType
        permits SimpleType, DecimalType, StringType, TimeType, IntervalType, ArrayType, MapType, StructType {
    /// Which kind of vector holds values of this type.
    Layout layout();

    /// The name in SQL and in error messages: `BIGINT`, `DECIMAL(15,2)`, `ARRAY<STRING>`.
    String sql();

    /// The name in `DESCRIBE` and `df.dtypes`: `bigint`, `struct<id:int>`.
    default String simpleName() {
        return switch (this) {
            case ArrayType array -> "array<" + array.element().simpleName() + ">";
            case MapType map ->
                "map<" + map.key().simpleName() + "," + map.value().simpleName() + ">";
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> field.name() + ":" + field.type().simpleName())
                        .collect(joining(",", "struct<", ">"));
            default -> sql().toLowerCase(Locale.ROOT);
        };
    }

    default boolean isIntegral() {
        return this == SimpleType.BYTE || this == SimpleType.SHORT || this == SimpleType.INT || this == SimpleType.LONG;
    }

    default boolean isFloating() {
        return this == SimpleType.FLOAT || this == SimpleType.DOUBLE;
    }

    default boolean isNumeric() {
        return isIntegral() || isFloating() || this instanceof DecimalType;
    }
}
