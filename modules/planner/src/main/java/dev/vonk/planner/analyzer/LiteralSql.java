package dev.vonk.planner.analyzer;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Writes a value as an expression that gives the same value, of the same type.
public final class LiteralSql {
    private LiteralSql() {}

    public static String of(Literal literal) {
        return of(literal.type(), literal.value());
    }

    private static String of(DataType type, @Nullable Object value) {
        if (value == null) {
            return type == SimpleType.NULL ? "NULL" : cast("NULL", type);
        }
        return switch (type) {
            case SimpleType.BOOLEAN, SimpleType.INT -> value.toString();
            case SimpleType.BYTE -> value + "Y";
            case SimpleType.SHORT -> value + "S";
            case SimpleType.LONG -> value + "L";
            case SimpleType.DOUBLE -> Double.isFinite((Double) value) ? value + "D" : cast(quoted(type, value), type);
            case SimpleType.BINARY -> "X'" + HexFormat.of().withUpperCase().formatHex(((Bytes) value).array()) + "'";
            case SimpleType.DATE, SimpleType.TIMESTAMP_NTZ -> type.sql() + " " + quoted(type, value);
            case SimpleType.TIMESTAMP -> "TIMESTAMP_LTZ " + Names.literal(text(type, value) + "Z");
            case StringType _ when type.equals(StringType.STRING) -> Names.literal(value.toString());
            case DecimalType decimal
            when decimal.precision() == ((BigDecimal) value).precision() -> ((BigDecimal) value).toPlainString() + "BD";
            case ArrayType array -> collection("ARRAY", (List<?>) value, each -> of(array.element(), each), type);
            case MapType map ->
                collection(
                        "MAP",
                        (List<?>) value,
                        entry -> of(map.key(), ((List<?>) entry).getFirst()) + ", "
                                + of(map.value(), ((List<?>) entry).getLast()),
                        type);
            case StructType(var fields) ->
                IntStream.range(0, fields.size())
                        .mapToObj(i -> Names.literal(fields.get(i).name()) + ", "
                                + of(fields.get(i).type(), ((List<?>) value).get(i)))
                        .collect(joining(", ", "NAMED_STRUCT(", ")"));
            default ->
                type.sql().equals("VARIANT")
                        ? "PARSE_JSON(" + json(type, value) + ")"
                        : cast(quoted(type, value), type);
        };
    }

    private static String collection(String function, List<?> items, Function<Object, String> item, DataType type) {
        String call = items.stream().map(item).collect(joining(", ", function + "(", ")"));
        return items.isEmpty() ? cast(call, type) : call;
    }

    private static String cast(String value, DataType type) {
        return "CAST(" + value + " AS " + type.sql() + ")";
    }

    private static String json(DataType type, Object value) {
        return Names.literal(String.valueOf(
                Constants.fold(Functions.bind("to_json", List.of(new Literal(type, value)), Mode.NEUTRAL))));
    }

    private static String quoted(DataType type, Object value) {
        return Names.literal(text(type, value));
    }

    private static String text(DataType type, Object value) {
        return String.valueOf(
                Constants.fold(Functions.cast(new Literal(type, value), StringType.STRING, Mode.NEUTRAL)));
    }
}
