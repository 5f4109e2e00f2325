package dev.vonk.data.type;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.VonkException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Spark's JSON form of a type, as clients send it and as Parquet footers hold it.
public final class TypeJson {
    private static final String COLLATIONS = "__COLLATIONS";
    private static final Pattern DECIMAL = Pattern.compile("decimal\\(\\s*(\\d+)\\s*,\\s*(-?\\d+)\\s*\\)");
    private static final Pattern INTERVAL = Pattern.compile("interval (\\w+)(?: to (\\w+))?");
    private static final Pattern NOT_YET = Pattern.compile("(char|varchar|geometry|geography)(\\(.*\\))?");

    private TypeJson() {}

    public static String print(DataType type) {
        return print(type, "", null);
    }

    /// Inside a struct, a collation stands in the metadata of the nearest field, under the path to its string.
    private static String print(DataType type, String path, @Nullable List<String> collations) {
        return switch (type) {
            case ArrayType array ->
                "{\"type\":\"array\",\"elementType\":" + print(array.element(), path + ".element", collations)
                        + ",\"containsNull\":" + array.containsNull() + "}";
            case MapType map ->
                "{\"type\":\"map\",\"keyType\":" + print(map.key(), path + ".key", collations) + ",\"valueType\":"
                        + print(map.value(), path + ".value", collations) + ",\"valueContainsNull\":"
                        + map.valueContainsNull() + "}";
            case StructType struct ->
                struct.fields().stream()
                        .map(TypeJson::print)
                        .collect(joining(",", "{\"type\":\"struct\",\"fields\":[", "]}"));
            case StringType(Collation collation)
            when collation.equals(Collation.INDETERMINATE) ->
                throw VonkException.analysis(
                        "INDETERMINATE_COLLATION_IN_SCHEMA",
                        "`" + path + "` is made of strings with different collations. Choose one with COLLATE.");
            case StringType(Collation collation)
            when collations != null && !collation.isBinary() -> {
                collations.add(JsonText.quote(path) + ":"
                        + JsonText.quote((collation.usesIcu() ? "icu." : "spark.") + collation.name()));
                yield "\"string\"";
            }
            default -> JsonText.quote(name(type));
        };
    }

    private static String print(Field field) {
        List<String> collations = new ArrayList<>();
        String type = print(field.type(), field.name(), collations);
        String metadata = collations.isEmpty()
                ? field.metadata()
                : "{\"" + COLLATIONS + "\":{" + String.join(",", collations) + "}"
                        + (field.hasMetadata() ? "," + field.metadata().strip().substring(1) : "}");
        return "{\"name\":" + JsonText.quote(field.name()) + ",\"type\":" + type + ",\"nullable\":" + field.nullable()
                + ",\"metadata\":" + metadata + "}";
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
            case StringType string -> string.simpleName();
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
        DataType type = typeOf(json, "type");
        if (members.get("metadata") instanceof Map<?, ?> metadata
                && metadata.remove(COLLATIONS) instanceof Map<?, ?> collations) {
            type = collated(type, name, collations);
        }
        return new Field(
                name,
                type,
                !Boolean.FALSE.equals(members.get("nullable")),
                members.get("metadata") instanceof Map<?, ?> notes ? JsonText.print(notes) : Field.NO_METADATA);
    }

    private static DataType collated(DataType type, String path, Map<?, ?> collations) {
        return switch (type) {
            case ArrayType array ->
                new ArrayType(collated(array.element(), path + ".element", collations), array.containsNull());
            case MapType map ->
                new MapType(
                        collated(map.key(), path + ".key", collations),
                        collated(map.value(), path + ".value", collations),
                        map.valueContainsNull());
            case StringType _
            when collations.get(path) instanceof String name ->
                new StringType(Collation.named(name.substring(name.indexOf('.') + 1)));
            default -> type;
        };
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
        if (name.startsWith("string collate ")) {
            return new StringType(Collation.named(name.substring("string collate ".length())));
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
