package dev.vonk.formats.parquet;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TypeJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Spark notes its own schema in the footer, as JSON. Only that tells the types for which Parquet has no annotation,
/// and the fields' comments and other metadata.
final class SparkSchemaNote {
    private static final String KEY = "org.apache.spark.sql.parquet.row.metadata";
    /// Without one of these, a note says no more than the file's own schema.
    private static final List<String> TELLING = List.of("\"interval ", "\"variant\"", "\"void\"", "\"metadata\":{\"");

    private SparkSchemaNote() {}

    /// The schema `stored`, with the types that the note corrects.
    static StructType apply(Footer footer, StructType stored) {
        String note = Objects.requireNonNullElse(footer.note(KEY), "");
        return TELLING.stream().anyMatch(note::contains) ? (StructType) correct(stored, TypeJson.parse(note)) : stored;
    }

    private static DataType correct(DataType stored, DataType noted) {
        return switch (stored) {
            case ArrayType array
            when noted instanceof ArrayType other -> new ArrayType(correct(array.element(), other.element()), true);
            case MapType map
            when noted instanceof MapType other ->
                new MapType(correct(map.key(), other.key()), correct(map.value(), other.value()), true);
            case StructType struct when noted instanceof StructType other -> correctFields(struct, other);
            default ->
                noted == SimpleType.NULL
                                || (noted == SimpleType.VARIANT && stored instanceof StructType)
                                || (noted instanceof IntervalType && stored.isIntegral())
                                || (noted instanceof StringType && stored instanceof StringType)
                        ? noted
                        : stored;
        };
    }

    /// By name, because a tool that rewrites a file may keep the note and not the columns.
    private static StructType correctFields(StructType stored, StructType noted) {
        Map<String, Field> byName = new HashMap<>();
        noted.fields().forEach(field -> byName.put(field.name(), field));
        return new StructType(stored.fields().stream()
                .map(field -> {
                    Field known = byName.getOrDefault(field.name(), field);
                    return new Field(field.name(), correct(field.type(), known.type()), true, known.metadata());
                })
                .toList());
    }
}
