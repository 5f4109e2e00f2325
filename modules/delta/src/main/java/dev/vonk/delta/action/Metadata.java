package dev.vonk.delta.action;

import dev.vonk.data.type.StructType;
import dev.vonk.delta.schema.Fields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// A table's columns and properties.
///
/// @param id tells a table from a later one in the same folder
/// @param schema with the column names that users see, and Delta's notes in the fields' metadata
public record Metadata(
        String id,
        @Nullable String name,
        @Nullable String description,
        StructType schema,
        List<String> partitionColumns,
        Map<String, String> properties,
        @Nullable Long createdTime)
        implements Action {
    /// That of a new table with no columns.
    public static Metadata blank() {
        return new Metadata(
                UUID.randomUUID().toString(),
                null,
                null,
                new StructType(List.of()),
                List.of(),
                Map.of(),
                System.currentTimeMillis());
    }

    /// The position of a column, in any case, or -1.
    public int position(String column) {
        return Fields.position(schema, column);
    }

    /// The positions of the partition columns, in the order of the partitioning.
    public List<Integer> partitionFields() {
        return partitionColumns.stream().map(this::position).toList();
    }

    public Metadata withSchema(StructType changed) {
        return new Metadata(id, name, description, changed, partitionColumns, properties, createdTime);
    }

    public Metadata withPartitionColumns(List<String> changed) {
        return new Metadata(id, name, description, schema, changed, properties, createdTime);
    }

    public Metadata withDescription(@Nullable String changed) {
        return new Metadata(id, name, changed, schema, partitionColumns, properties, createdTime);
    }

    public Metadata withProperties(Map<String, String> changed) {
        return new Metadata(id, name, description, schema, partitionColumns, changed, createdTime);
    }

    /// A null `value` removes the property.
    public Metadata withProperty(String key, @Nullable String value) {
        Map<String, String> changed = new LinkedHashMap<>(properties);
        changed.compute(key, (_, _) -> value);
        return withProperties(changed);
    }
}
