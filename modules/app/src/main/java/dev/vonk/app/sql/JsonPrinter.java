package dev.vonk.app.sql;

import static dev.vonk.data.type.StringType.STRING;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// JSON Lines: an object for each row. Arrays, maps and structs keep their shape.
final class JsonPrinter extends LinePrinter {
    /// JSON has no numbers for these.
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    @Override
    DataType textType(DataType type) {
        return switch (type) {
            case ArrayType array -> new ArrayType(textType(array.element()), true);
            case MapType map -> new MapType(keyType(map), textType(map.value()), true);
            case StructType struct ->
                new StructType(struct.fields().stream()
                        .map(field -> new Field(field.name(), textType(field.type()), true))
                        .toList());
            case SimpleType.BINARY -> type;
            default -> STRING;
        };
    }

    private static DataType keyType(MapType map) {
        return map.key() == SimpleType.BINARY ? SimpleType.BINARY : STRING;
    }

    @Override
    void header(StructType schema, StringBuilder text) {}

    @Override
    void row(StructType schema, List<@Nullable Object> values, StringBuilder text) {
        value(schema, values, text);
    }

    private static void value(DataType type, @Nullable Object value, StringBuilder text) {
        switch (value) {
            case null -> text.append("null");
            case List<?> members -> nested(type, members, text);
            default -> {
                String scalar = text(type, (Bytes) value);
                if (type == SimpleType.BOOLEAN || (type.isNumeric() && !NOT_FINITE.contains(scalar))) {
                    text.append(scalar);
                } else {
                    string(scalar, text);
                }
            }
        }
    }

    private static void nested(DataType type, List<?> members, StringBuilder text) {
        text.append(type instanceof ArrayType ? '[' : '{');
        for (int i = 0; i < members.size(); i++) {
            text.append(i == 0 ? "" : ",");
            switch (type) {
                case StructType struct -> {
                    string(struct.fields().get(i).name(), text);
                    value(struct.fields().get(i).type(), members.get(i), text.append(':'));
                }
                case MapType map -> {
                    List<?> entry = (List<?>) Objects.requireNonNull(members.get(i));
                    value(keyType(map), entry.getFirst(), text);
                    value(map.value(), entry.getLast(), text.append(':'));
                }
                default -> value(((ArrayType) type).element(), members.get(i), text);
            }
        }
        text.append(type instanceof ArrayType ? ']' : '}');
    }

    private static void string(String value, StringBuilder text) {
        text.append('"');
        for (int i = 0; i < value.length(); i++) {
            char character = value.charAt(i);
            switch (character) {
                case '"', '\\' -> text.append('\\').append(character);
                case '\n' -> text.append("\\n");
                case '\t' -> text.append("\\t");
                default -> {
                    if (character < ' ') {
                        text.append("\\u").append(HexFormat.of().toHexDigits(character));
                    } else {
                        text.append(character);
                    }
                }
            }
        }
        text.append('"');
    }
}
