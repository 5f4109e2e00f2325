package dev.vonk.data.type;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.VonkException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Spark's JSON form of a type, as clients send it and as Parquet footers hold it.
public final class TypeJson {
    private static final Pattern DECIMAL = Pattern.compile("decimal\\(\\s*(\\d+)\\s*,\\s*(-?\\d+)\\s*\\)");
    private static final Pattern INTERVAL = Pattern.compile("interval (\\w+)(?: to (\\w+))?");
    private static final Pattern NOT_YET =
            Pattern.compile("(char|varchar|geometry|geography)(\\(.*\\))?|string collate .*");

    private TypeJson() {}

    public static String print(DataType type) {
        return switch (type) {
            case ArrayType array ->
                "{\"type\":\"array\",\"elementType\":" + print(array.element()) + ",\"containsNull\":"
                        + array.containsNull() + "}";
            case MapType map ->
                "{\"type\":\"map\",\"keyType\":" + print(map.key()) + ",\"valueType\":" + print(map.value())
                        + ",\"valueContainsNull\":" + map.valueContainsNull() + "}";
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> "{\"name\":" + JsonText.quote(field.name()) + ",\"type\":" + print(field.type())
                                + ",\"nullable\":" + field.nullable() + ",\"metadata\":" + field.metadata() + "}")
                        .collect(joining(",", "{\"type\":\"struct\",\"fields\":[", "]}"));
            default -> JsonText.quote(name(type));
        };
    }

    public static DataType parse(String json) {
        try {
            return type(JsonText.parse(json));
        } catch (IllegalArgumentException e) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "INVALID_JSON_DATA_TYPE",
                    "The JSON text does not describe a type: " + e.getMessage() + ".",
                    e);
        }
    }

    private static String name(DataType type) {
        return switch (type) {
            case SimpleType.INT -> "integer";
            case SimpleType.BYTE -> "byte";
            case SimpleType.SHORT -> "short";
            case SimpleType.LONG -> "long";
            default -> type.sql().toLowerCase(Locale.ROOT);
        };
    }

    private static DataType type(Object json) {
        if (json instanceof String name) {
            return named(name);
        }
        String kind = member(json, "type", String.class);
        return switch (kind) {
            case "array" -> new ArrayType(typeOf(json, "elementType"), member(json, "containsNull", Boolean.class));
            case "map" ->
                new MapType(
                        typeOf(json, "keyType"),
                        typeOf(json, "valueType"),
                        member(json, "valueContainsNull", Boolean.class));
            case "struct" -> {
                List<?> fields = member(json, "fields", List.class);
                yield new StructType(fields.stream().map(TypeJson::field).toList());
            }
            case "udt" -> throw VonkException.unsupported("user-defined types");
            default -> throw new IllegalArgumentException("no type is called '" + kind + "'");
        };
    }

    private static Field field(Object json) {
        String name = member(json, "name", String.class);
        Map<?, ?> members = (Map<?, ?>) json;
        if (members.get("metadata") instanceof Map<?, ?> metadata && metadata.containsKey("__COLLATIONS")) {
            throw VonkException.unsupported("collations (in the field `" + name + "`)");
        }
        return new Field(
                name,
                typeOf(json, "type"),
                !Boolean.FALSE.equals(members.get("nullable")),
                members.get("metadata") instanceof Map<?, ?> notes ? JsonText.print(notes) : Field.NO_METADATA);
    }

    private static DataType named(String name) {
        for (SimpleType simple : SimpleType.values()) {
            if (name(simple).equals(name)) {
                return simple;
            }
        }
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return new DecimalType(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        Matcher interval = INTERVAL.matcher(name);
        if (interval.matches()) {
            IntervalType.Unit start = unit(interval.group(1));
            IntervalType.Unit end = interval.group(2) == null ? start : unit(interval.group(2));
            if (start.countsMonths() == end.countsMonths() && start.compareTo(end) <= 0) {
                return new IntervalType(start, end);
            }
        }
        if (name.matches("time\\(\\d\\)")) {
            return new TimeType(name.charAt("time(".length()) - '0');
        }
        if (NOT_YET.matcher(name).matches()) {
            throw VonkException.unsupported("the type " + name.toUpperCase(Locale.ROOT));
        }
        return switch (name) {
            case "string" -> StringType.STRING;
            case "decimal" -> new DecimalType(10, 0);
            case "timestamp_ltz" -> SimpleType.TIMESTAMP;
            default -> throw new IllegalArgumentException("no type is called '" + name + "'");
        };
    }

    private static IntervalType.Unit unit(String name) {
        return IntervalType.Unit.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private static DataType typeOf(Object json, String name) {
        return type(member(json, name, Object.class));
    }

    private static <T> T member(Object json, String name, Class<T> kind) {
        Object value = json instanceof Map<?, ?> members ? members.get(name) : null;
        if (value == null || !kind.isInstance(value)) {
            throw new IllegalArgumentException("'" + name + "' is missing or of the wrong kind");
        }
        return kind.cast(value);
    }
}
