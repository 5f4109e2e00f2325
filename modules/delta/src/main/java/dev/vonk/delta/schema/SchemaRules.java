package dev.vonk.delta.schema;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.error.Suggestions;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.type.TimeType;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.functions.type.Types;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/// What a Delta table's columns must be like.
public final class SchemaRules {
    private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");
    private static final List<String> CHANGE_FEED_COLUMNS =
            List.of("_change_type", "_commit_version", "_commit_timestamp");

    private SchemaRules() {}

    /// @param enablesFeed whether this change turns the change data feed on for a table that exists
    public static void check(Metadata metadata, boolean enablesFeed) {
        StructType schema = metadata.schema();
        requireDistinct(schema);
        for (Field field : Fields.all(schema)) {
            var _ = Fields.mapStructs(field.type(), SchemaRules::requireDistinct);
            if (ColumnMapping.of(metadata) == ColumnMapping.NONE
                    && NEEDS_MAPPING.matcher(field.name()).find()) {
                throw analysis(
                        "DELTA_INVALID_CHARACTERS_IN_COLUMN_NAMES",
                        "The column name " + quote(field.name())
                                + " holds a space or one of ,;{}()=. Rename it, or set the table property delta.columnMapping.mode to 'name'.");
            } else if (holdsUnsupported(field.type())) {
                throw analysis(
                        "DELTA_UNSUPPORTED_DATA_TYPES",
                        "The column " + quote(field.name()) + " is "
                                + field.type().sql()
                                + ", and a Delta table holds no intervals, times or collated strings. Cast it, or make the table USING parquet.");
            } else if (!(field.type() instanceof StructType)
                    && field.type() != SimpleType.NULL
                    && Types.contains(field.type(), SimpleType.NULL)) {
                throw analysis(
                        "DELTA_COMPLEX_TYPE_COLUMN_CONTAINS_NULL_TYPE",
                        "The column " + quote(field.name()) + " is "
                                + field.type().sql() + ". Cast it to a type with no VOID.");
            }
        }
        checkPartitioning(metadata);
        for (String column : CHANGE_FEED_COLUMNS) {
            if (TableProperty.CHANGE_DATA_FEED.of(metadata) && metadata.position(column) >= 0) {
                throw analysis(
                        enablesFeed ? "DELTA_TABLE_ALREADY_CONTAINS_CDC_COLUMNS" : "RESERVED_CDC_COLUMNS_ON_WRITE",
                        "The change data feed needs the column name " + quote(column) + " for itself.");
            }
        }
    }

    public static StructType requireDistinct(StructType struct) {
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : struct.names()) {
            if (!seen.add(name)) {
                throw analysis(
                        "DELTA_DUPLICATE_COLUMNS_FOUND.TABLE_SCHEMA",
                        "There are two columns called " + quote(name) + ". Rename one.");
            }
        }
        return struct;
    }

    private static void checkPartitioning(Metadata metadata) {
        Set<Integer> seen = new HashSet<>();
        for (String column : metadata.partitionColumns()) {
            int position = metadata.position(column);
            if (position < 0) {
                throw analysis(
                        "DELTA_PARTITION_COLUMN_NOT_FOUND",
                        "There is no column " + quote(column) + " to partition by."
                                + Suggestions.didYouMean(
                                        column, metadata.schema().names()));
            } else if (!seen.add(position)) {
                throw analysis(
                        "DELTA_DUPLICATE_COLUMNS_FOUND.PARTITION_COLUMNS",
                        "The table is partitioned by " + quote(column) + " twice.");
            }
            DataType type = metadata.schema().fields().get(position).type();
            if (Types.isNested(type) || type == SimpleType.VARIANT || type == SimpleType.NULL) {
                throw analysis(
                        "DELTA_INVALID_PARTITION_COLUMN_TYPE",
                        "A table cannot be partitioned by " + quote(column) + ", which is " + type.sql() + ".");
            }
        }
        if (!seen.isEmpty() && seen.size() == metadata.schema().fields().size()) {
            throw analysis("ALL_PARTITION_COLUMNS_NOT_ALLOWED", "At least one column must not be a partition column.");
        }
    }

    private static boolean holdsUnsupported(DataType type) {
        return type instanceof IntervalType
                || type instanceof TimeType
                || type == SimpleType.CALENDAR_INTERVAL
                || (type instanceof StringType && !type.equals(StringType.STRING))
                || Types.members(type).stream().anyMatch(member -> holdsUnsupported(member.type()));
    }
}
