package dev.vonk.data.type;

import java.util.Objects;

/// A column of a schema, or a member of a struct.
///
/// @param metadata the user's own notes, as a JSON object. They change no result, and are no part of a type's
///     identity.
public record Field(String name, DataType type, boolean nullable, String metadata) {
    public static final String NO_METADATA = "{}";

    public Field {
        metadata = metadata.isEmpty() ? NO_METADATA : metadata;
    }

    public Field(String name, DataType type, boolean nullable) {
        this(name, type, nullable, NO_METADATA);
    }

    public boolean hasMetadata() {
        return !metadata.equals(NO_METADATA);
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
