package dev.vonk.delta.write;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.FileStatistics;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.JsonValues;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.Protocol;
import dev.vonk.delta.protocol.Feature;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Spells the statistics of a new file for the log.
///
/// @param leaves the columns and struct members that get statistics
/// @param prefix how many characters of a string are kept
/// @param saysTight whether the table can have deletion vectors, so that readers must know that the bounds are exact
public record StatisticsText(List<Leaf> leaves, int prefix, boolean saysTight) {
    /// @param path of physical names
    public record Leaf(List<String> path, DataType type) {}

    private static final Pattern COLUMN = Pattern.compile("(?:`[^`]*`|[^,`])+");

    public static StatisticsText of(Metadata metadata, Protocol protocol) {
        Map<String, Leaf> all = new LinkedHashMap<>();
        List<Field> inFiles = new ArrayList<>(metadata.schema().fields());
        inFiles.removeIf(field -> metadata.partitionColumns().stream().anyMatch(field.name()::equalsIgnoreCase));
        collect(inFiles, ColumnMapping.of(metadata), "", List.of(), all);
        if (TableProperty.STATISTICS_COLUMNS.isSet(metadata)) {
            List<String> wanted = COLUMN.matcher(TableProperty.STATISTICS_COLUMNS.of(metadata))
                    .results()
                    .map(column -> column.group().strip().replace("`", "").toLowerCase(Locale.ROOT) + ".")
                    .toList();
            all.keySet().removeIf(name -> wanted.stream().noneMatch(name::startsWith));
        }
        long count = TableProperty.INDEXED_COLUMNS.of(metadata);
        return new StatisticsText(
                all.values().stream()
                        .limit(count < 0 || TableProperty.STATISTICS_COLUMNS.isSet(metadata) ? Long.MAX_VALUE : count)
                        .toList(),
                (int) Math.min(TableProperty.STRING_PREFIX.of(metadata), Integer.MAX_VALUE),
                Feature.DELETION_VECTORS.isIn(protocol));
    }

    /// @param columns by their paths of physical names
    public FileStatistics print(long rows, Map<List<String>, ColumnStatistics> columns) {
        Json json = new Json().set("numRecords", rows);
        if (!leaves.isEmpty()) {
            json.set("minValues", new Json()).set("maxValues", new Json()).set("nullCount", new Json());
        }
        for (Leaf leaf : leaves) {
            ColumnStatistics known = columns.getOrDefault(leaf.path, ColumnStatistics.UNKNOWN);
            Object min = bound(leaf.type, known.min(), false);
            Object max = bound(leaf.type, known.max(), true);
            // Some readers take a bound that stands alone for a sign that the other is null.
            if (min != null && max != null) {
                put(json.object("minValues"), leaf.path, min);
                put(json.object("maxValues"), leaf.path, max);
            }
            if (known.nulls() >= 0) {
                put(json.object("nullCount"), leaf.path, known.nulls());
            }
        }
        return new FileStatistics(
                json.set("tightBounds", saysTight ? true : null).toString());
    }

    private @Nullable Object bound(DataType type, @Nullable Object value, boolean upper) {
        Object json = value == null || type == SimpleType.BOOLEAN ? null : JsonValues.write(type, value);
        if (!(type instanceof StringType && json instanceof String text)
                || text.codePointCount(0, text.length()) <= prefix) {
            return json;
        }
        int end = text.offsetByCodePoints(0, prefix);
        if (!upper) {
            return text.substring(0, end);
        }
        // The start of a string is less than the string, so a greater character must follow it.
        int next = text.codePointAt(end);
        return next == Character.MAX_CODE_POINT
                ? text
                : text.substring(0, end) + Character.toString(next < 0x7F ? 0x7F : Character.MAX_CODE_POINT);
    }

    private static void put(Json into, List<String> path, Object value) {
        Json parent = into;
        for (String name : path.subList(0, path.size() - 1)) {
            parent = parent.set(name, parent.object(name)).object(name);
        }
        parent.set(path.getLast(), value);
    }

    private static void collect(
            List<Field> fields, ColumnMapping mapping, String name, List<String> path, Map<String, Leaf> leaves) {
        for (Field field : fields) {
            String innerName = name + field.name().toLowerCase(Locale.ROOT) + ".";
            List<String> innerPath = Stream.concat(path.stream(), Stream.of(mapping.physicalName(field)))
                    .toList();
            if (field.type() instanceof StructType struct) {
                collect(struct.fields(), mapping, innerName, innerPath, leaves);
            } else {
                leaves.put(innerName, new Leaf(innerPath, field.type()));
            }
        }
    }
}
