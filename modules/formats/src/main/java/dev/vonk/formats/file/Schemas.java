package dev.vonk.formats.file;

import dev.vonk.data.Setting;
import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.type.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/// The rules for the schemas of files.
public record Schemas(boolean caseSensitive) {
    static Schemas of(FileOptions options) {
        return new Schemas(options.settings().get(Setting.CASE_SENSITIVE));
    }

    /// The schema with nulls allowed at every depth, as no file can vouch for the others in its folder.
    public static StructType nullable(StructType schema) {
        return new StructType(schema.fields().stream()
                .map(field -> new Field(field.name(), nullableType(field.type()), true, field.metadata()))
                .toList());
    }

    /// Visits `type`, if it is a struct, and every struct inside it.
    public static void forEachStruct(DataType type, Consumer<StructType> visitor) {
        switch (type) {
            case StructType struct -> {
                visitor.accept(struct);
                struct.types().forEach(member -> forEachStruct(member, visitor));
            }
            case ArrayType array -> forEachStruct(array.element(), visitor);
            case MapType map -> forEachStruct(map.entry(), visitor);
            default -> {}
        }
    }

    /// The position of the field called `name`, or -1.
    int indexOf(List<Field> fields, String name) {
        for (int i = 0; i < fields.size(); i++) {
            if (key(fields.get(i).name()).equals(key(name))) {
                return i;
            }
        }
        return -1;
    }

    boolean sameNames(List<String> left, List<String> right) {
        return left.stream()
                .map(this::key)
                .toList()
                .equals(right.stream().map(this::key).toList());
    }

    void checkDistinct(StructType schema) {
        forEachStruct(schema, struct -> {
            Set<String> seen = new HashSet<>();
            for (String name : struct.names()) {
                if (!seen.add(key(name))) {
                    throw VonkException.analysis(
                            "COLUMN_ALREADY_EXISTS", "Files cannot hold two columns that are called `" + name + "`.");
                }
            }
        });
    }

    /// Fails if files and folders cannot hold these columns. Returns the positions of the partition columns.
    List<Integer> checkWritable(StructType schema, List<String> partitionBy) {
        checkDistinct(schema);
        forEachStruct(schema, struct -> {
            if (struct.fields().isEmpty()) {
                throw VonkException.analysis(
                        "EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE",
                        "Files cannot hold a struct with no fields, or rows with no columns: " + schema.sql() + ".");
            }
        });
        List<Integer> positions = new ArrayList<>();
        for (String name : partitionBy) {
            int position = indexOf(schema.fields(), name);
            if (position < 0) {
                throw VonkException.analysis(
                        "PARTITION_COLUMN_NOT_FOUND_IN_SCHEMA",
                        "There is no column `" + name + "` to partition by."
                                + Suggestions.didYouMean(name, schema.names()));
            }
            checkPartitionType(schema.fields().get(position));
            positions.add(position);
        }
        checkDistinct(
                new StructType(positions.stream().map(schema.fields()::get).toList()));
        if (positions.size() == schema.fields().size()) {
            throw VonkException.analysis(
                    "ALL_PARTITION_COLUMNS_NOT_ALLOWED", "Partitioning by every column leaves none for the files.");
        }
        return positions;
    }

    private static void checkPartitionType(Field column) {
        DataType type = column.type();
        if (type instanceof IntervalType || type instanceof TimeType || type == SimpleType.CALENDAR_INTERVAL) {
            throw VonkException.unsupported("partition columns of type " + type.sql());
        }
        if (type == SimpleType.NULL || Types.isNested(type)) {
            throw VonkException.analysis(
                    "INVALID_PARTITION_COLUMN_DATA_TYPE",
                    "The column `" + column.name() + "` is of type " + type.sql() + ", which cannot name a folder.");
        }
    }

    /// The fields of `known`, and then those that only `file` has, at every depth.
    StructType merge(StructType known, StructType added, DataFile file) {
        List<Field> fields = new ArrayList<>(known.fields());
        for (Field field : added.fields()) {
            int at = indexOf(fields, field.name());
            if (at < 0) {
                fields.add(field);
            } else {
                Field old = fields.get(at);
                DataType merged = mergeTypes(old.name(), old.type(), field.type(), file);
                fields.set(at, new Field(old.name(), merged, true, old.metadata()));
            }
        }
        return new StructType(fields);
    }

    private DataType mergeTypes(String name, DataType known, DataType added, DataFile file) {
        return switch (known) {
            case StructType left when added instanceof StructType right -> merge(left, right, file);
            case ArrayType left
            when added instanceof ArrayType right ->
                new ArrayType(mergeTypes(name, left.element(), right.element(), file), true);
            case MapType left
            when added instanceof MapType right ->
                new MapType(
                        mergeTypes(name, left.key(), right.key(), file),
                        mergeTypes(name, left.value(), right.value(), file),
                        true);
            case DecimalType left
            when added instanceof DecimalType right && left.scale() == right.scale() ->
                left.precision() > right.precision() ? left : right;
            case SimpleType.NULL -> added;
            default -> {
                if (added != SimpleType.NULL && !known.equals(added)) {
                    throw VonkException.execution(
                            "CANNOT_MERGE_SCHEMAS",
                            "The column `" + name + "` is " + added.sql() + " in " + file.path() + ", but "
                                    + known.sql() + " in the files before it.",
                            null);
                }
                yield known;
            }
        };
    }

    private String key(String name) {
        return caseSensitive ? name : name.toLowerCase(Locale.ROOT);
    }

    public static DataType nullableType(DataType type) {
        return switch (type) {
            case StructType struct -> nullable(struct);
            case ArrayType array -> new ArrayType(nullableType(array.element()), true);
            case MapType map -> new MapType(nullableType(map.key()), nullableType(map.value()), true);
            default -> type;
        };
    }
}
