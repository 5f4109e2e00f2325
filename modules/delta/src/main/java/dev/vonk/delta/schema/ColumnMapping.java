package dev.vonk.delta.schema;

import static java.util.Objects.requireNonNullElse;

import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.formats.file.Schemas;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// How a table's columns are found in its files and its log. Under a mapping each field has a physical name and an id
/// that never change, so it can be renamed or dropped without rewriting files.
public enum ColumnMapping {
    NONE,
    NAME,
    ID;

    private static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";
    private static final String FIELD_ID = "delta.columnMapping.id";

    public static ColumnMapping of(Metadata metadata) {
        return valueOf(TableProperty.COLUMN_MAPPING.of(metadata).toUpperCase(Locale.ROOT));
    }

    public String physicalName(Field field) {
        return this == NONE ? field.name() : requireNonNullElse(Fields.note(field, PHYSICAL_NAME), field.name());
    }

    /// The schema as Parquet files have it. Any of its values may be null there.
    public StructType physical(StructType schema) {
        return Schemas.nullable(Fields.map(schema, field -> {
            Long id = this == NONE ? null : Fields.notes(field).optionalNumber(FIELD_ID);
            return new Field(
                    physicalName(field),
                    field.type(),
                    true,
                    new Json().set("parquet.field.id", id).toString());
        }));
    }

    /// Gives each field that has none a physical name and an id.
    ///
    /// @param before the table's metadata so far, if it has any
    public static Metadata assign(@Nullable Metadata before, Metadata after) {
        ColumnMapping old = before == null ? NONE : of(before);
        ColumnMapping mapping = of(after);
        if (mapping == NONE) {
            return after.withSchema(Fields.map(
                    after.schema(),
                    field -> Fields.has(field, FIELD_ID)
                            ? Fields.withNote(Fields.withNote(field, FIELD_ID, null), PHYSICAL_NAME, null)
                            : field));
        }
        long highest = Math.max(
                TableProperty.MAX_COLUMN_ID.of(after), before == null ? 0 : TableProperty.MAX_COLUMN_ID.of(before));
        for (Field field : Fields.all(after.schema())) {
            highest = Math.max(highest, Fields.notes(field).number(FIELD_ID, 0));
        }
        AtomicLong lastId = new AtomicLong(highest);
        // The files that are there already have the columns' names as they are now.
        boolean keepsNames = before != null && old == NONE;
        StructType schema = Fields.map(
                after.schema(),
                field -> Fields.has(field, FIELD_ID)
                        ? field
                        : Fields.withNote(
                                Fields.withNote(field, FIELD_ID, lastId.incrementAndGet()),
                                PHYSICAL_NAME,
                                keepsNames ? field.name() : "col-" + UUID.randomUUID()));
        return after.withSchema(schema).withProperty(TableProperty.MAX_COLUMN_ID.key(), lastId.toString());
    }
}
