package dev.vonk.engine.catalog;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Table;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What ANALYZE TABLE found in a table or in one partition. It holds only for as long as the files stay the same, so
/// no write, by Vonk or by anything else, has to remember to drop it.
///
/// @param files a hash of the files' names, without their folders, so that a table may move
/// @param rows -1 after NOSCAN
/// @param columns by name
public record Counted(long files, long bytes, long rows, Map<String, Column> columns) {
    /// The key of the whole table's counts. That of a partition's is its folder within the table.
    public static final String WHOLE_TABLE = "";

    /// @param type as SQL: the counts say nothing of a later column of this name and another type
    /// @param min the text of a boxed value; null for a string
    public record Column(
            String type,
            @Nullable String min,
            @Nullable String max,
            long nulls,
            long distinct,
            long averageLength,
            long greatestLength) {}

    /// Only what the listing of the files tells.
    public static Counted of(Table table) {
        long names = table.inputFiles().stream()
                .mapToLong(file -> file.substring(file.lastIndexOf('/') + 1).hashCode())
                .sum();
        return new Counted(names, table.sizeInBytes(), -1, Map.of());
    }

    public boolean holdsFor(Table table) {
        Counted now = of(table);
        return files == now.files && bytes == now.bytes;
    }

    public @Nullable Column column(String name, DataType type) {
        Column column = columns.get(name);
        return column != null && column.type.equals(type.sql()) ? column : null;
    }

    /// Has `table` base its estimates on these counts, if they hold for it.
    public void inform(Table table) {
        if (rows < 0 || !holdsFor(table)) {
            return;
        }
        Map<Integer, ColumnStatistics> known = new HashMap<>();
        for (int i = 0; i < table.schema().fields().size(); i++) {
            Field field = table.schema().fields().get(i);
            Column column = column(field.name(), field.type());
            if (column != null) {
                known.put(
                        i,
                        new ColumnStatistics(
                                value(column.min, field.type()),
                                value(column.max, field.type()),
                                rows,
                                column.nulls,
                                column.distinct));
            }
        }
        table.adoptEstimates(rows, known);
    }

    public static @Nullable Object value(@Nullable String text, DataType type) {
        if (text == null) {
            return null;
        } else if (type instanceof DecimalType) {
            return new BigDecimal(text);
        } else if (type.isFloating()) {
            return Double.valueOf(text);
        } else if (type == SimpleType.BOOLEAN) {
            return Boolean.valueOf(text);
        }
        return Long.valueOf(text);
    }
}
