package dev.vonk.delta.schema;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The notes that Delta keeps in a field's metadata, and walks over the fields at every depth.
public final class Fields {
    public static final String COMMENT = "comment";
    public static final String DEFAULT = "CURRENT_DEFAULT";
    public static final String GENERATION = "delta.generationExpression";
    public static final String INVARIANTS = "delta.invariants";
    public static final String IDENTITY = "delta.identity.start";
    public static final String TYPE_CHANGES = "delta.typeChanges";

    /// The field's type with its CHAR and VARCHAR lengths, such as `array<varchar(3)>`.
    private static final String LENGTHS = "__CHAR_VARCHAR_TYPE_STRING";

    private static final Pattern STRING_TYPE =
            Pattern.compile("(?i)(?<=^|[<,:])\\s*(string|(?:var)?char\\(\\d+\\))(?=$|[>,])");

    private Fields() {}

    /// A fresh copy.
    public static Json notes(Field field) {
        return field.hasMetadata() ? Json.parse(field.metadata()) : new Json();
    }

    public static @Nullable String note(Field field, String key) {
        return has(field, key) ? notes(field).optionalText(key) : null;
    }

    public static boolean has(Field field, String key) {
        return field.metadata().contains(key) && notes(field).get(key) != null;
    }

    /// A null `value` removes the note.
    public static Field withNote(Field field, String key, @Nullable Object value) {
        return new Field(
                field.name(),
                field.type(),
                field.nullable(),
                notes(field).set(key, value).toString());
    }

    public static Field withType(Field field, DataType type) {
        return new Field(field.name(), type, field.nullable(), field.metadata());
    }

    public static Field withType(Field field, DeclaredType type) {
        return withNote(withType(field, type.type()), LENGTHS, type.lengths().isEmpty() ? null : type.simpleName());
    }

    public static DeclaredType declaredType(Field field) {
        String text = note(field, LENGTHS);
        return text == null
                ? DeclaredType.of(field.type())
                : DeclaredType.of(
                        field.type(),
                        STRING_TYPE
                                .matcher(text)
                                .results()
                                .map(found -> found.group(1).toUpperCase(Locale.ROOT))
                                .collect(joining(",")));
    }

    /// As queries see the schema: with the user's notes alone.
    public static StructType withoutInternalNotes(StructType schema) {
        return map(schema, field -> {
            if (!field.hasMetadata()) {
                return field;
            }
            Json notes = notes(field);
            notes.members()
                    .keySet()
                    .removeIf(
                            key -> key.startsWith("delta.") || key.startsWith("parquet.field.") || key.equals(DEFAULT));
            return new Field(field.name(), field.type(), field.nullable(), notes.toString());
        });
    }

    /// Names in a Delta table differ in more than case. -1 if there is no such field.
    public static int position(StructType struct, String name) {
        for (int i = 0; i < struct.fields().size(); i++) {
            if (struct.fields().get(i).name().equalsIgnoreCase(name)) {
                return i;
            }
        }
        return -1;
    }

    /// Changes each field, and then the fields inside it.
    public static StructType map(StructType struct, UnaryOperator<Field> change) {
        List<Field> fields = new ArrayList<>();
        for (Field field : struct.fields()) {
            Field changed = change.apply(field);
            fields.add(withType(changed, mapStructs(changed.type(), inner -> map(inner, change))));
        }
        return new StructType(fields);
    }

    /// Changes the outermost structs in a type.
    public static DataType mapStructs(DataType type, UnaryOperator<StructType> change) {
        return switch (type) {
            case StructType struct -> change.apply(struct);
            case ArrayType array -> new ArrayType(mapStructs(array.element(), change), array.containsNull());
            case MapType map ->
                new MapType(mapStructs(map.key(), change), mapStructs(map.value(), change), map.valueContainsNull());
            default -> type;
        };
    }

    /// `type` with only the struct members that `wanted` has, and with its own notes on those.
    public static DataType narrow(DataType type, DataType wanted) {
        return switch (type) {
            case StructType struct
            when wanted instanceof StructType some ->
                new StructType(some.fields().stream()
                        .map(member -> {
                            Field field = struct.fields().get(position(struct, member.name()));
                            return withType(field, narrow(field.type(), member.type()));
                        })
                        .toList());
            case ArrayType array
            when wanted instanceof ArrayType some ->
                new ArrayType(narrow(array.element(), some.element()), array.containsNull());
            case MapType map
            when wanted instanceof MapType some ->
                new MapType(narrow(map.key(), some.key()), narrow(map.value(), some.value()), map.valueContainsNull());
            default -> type;
        };
    }

    /// The fields at every depth.
    public static List<Field> all(StructType struct) {
        List<Field> fields = new ArrayList<>();
        var _ = map(struct, field -> {
            fields.add(field);
            return field;
        });
        return fields;
    }
}
