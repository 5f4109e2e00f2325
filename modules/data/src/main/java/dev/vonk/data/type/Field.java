package dev.vonk.data.type;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A column of a schema, or a member of a struct.
///
/// @param metadata the user's own notes, as a JSON object. They change no result, and are no part of a type's
///     identity.
public record Field(String name, DataType type, boolean nullable, String metadata) {
    public static final String NO_METADATA = "{}";

    private static final String COMMENT = "comment";

    public Field {
        metadata = metadata.isEmpty() ? NO_METADATA : metadata;
    }

    public Field(String name, DataType type, boolean nullable) {
        this(name, type, nullable, NO_METADATA);
    }

    public boolean hasMetadata() {
        return !metadata.equals(NO_METADATA);
    }

    public @Nullable String comment() {
        return notes().get(COMMENT) instanceof String text ? text : null;
    }

    /// With null, the field as it is.
    public Field withComment(@Nullable String comment) {
        if (comment == null) {
            return this;
        }
        Map<Object, Object> notes = new LinkedHashMap<>(notes());
        notes.put(COMMENT, comment);
        return new Field(name, type, nullable, JsonText.print(notes));
    }

    private Map<?, ?> notes() {
        return hasMetadata() && JsonText.parse(metadata) instanceof Map<?, ?> notes ? notes : Map.of();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Field field
                && name.equals(field.name)
                && type.equals(field.type)
                && nullable == field.nullable;
    }

    @Override
    public int hashCode() {
        return Objects.hash(name, type, nullable);
    }
}
