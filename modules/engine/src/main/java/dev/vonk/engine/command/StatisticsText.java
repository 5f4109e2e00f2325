package dev.vonk.engine.command;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.engine.catalog.Counted;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Partition;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.catalog.StoredTables;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The results of ANALYZE TABLE as DESCRIBE shows them.
final class StatisticsText {
    private static final List<String> COLUMN_LABELS =
            List.of("min", "max", "num_nulls", "distinct_count", "avg_col_len", "max_col_len", "histogram");
    private static final String TIME = "uuuu-MM-dd HH:mm:ss.SSSSSS";

    private StatisticsText() {}

    /// Those of a partition, or with null of the whole table. Null if there are none, or the files have changed.
    static @Nullable Counted current(Entry entry, @Nullable Partition partition, SessionCatalog catalog) {
        Counted counted = entry.statistics().get(entry.statisticsKey(partition));
        return counted != null && counted.holdsFor(StoredTables.files(entry, partition, catalog)) ? counted : null;
    }

    static String summary(Counted counted) {
        return counted.bytes() + " bytes" + (counted.rows() < 0 ? "" : ", " + counted.rows() + " rows");
    }

    /// By label, with `NULL` for what is not known.
    static Map<String, String> ofColumn(Counted.@Nullable Column column, DataType type, ZoneId zone) {
        List<@Nullable Object> values = column == null
                ? List.of()
                : Arrays.asList(
                        bound(column.min(), type, zone),
                        bound(column.max(), type, zone),
                        column.nulls(),
                        column.distinct(),
                        column.averageLength(),
                        column.greatestLength());
        Map<String, String> texts = new LinkedHashMap<>();
        for (String label : COLUMN_LABELS) {
            texts.put(label, Objects.toString(texts.size() < values.size() ? values.get(texts.size()) : null, "NULL"));
        }
        return texts;
    }

    private static @Nullable Object bound(@Nullable String stored, DataType type, ZoneId zone) {
        return switch (Counted.value(stored, type)) {
            case Long day when type == SimpleType.DATE -> LocalDate.ofEpochDay(day);
            case Long micros when type == SimpleType.TIMESTAMP -> time(micros, zone, TIME + " Z");
            case Long micros when type == SimpleType.TIMESTAMP_NTZ -> time(micros, ZoneOffset.UTC, TIME);
            case Double number when type == SimpleType.FLOAT -> number.floatValue();
            case null, default -> stored;
        };
    }

    private static String time(long micros, ZoneId zone, String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .format(Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atZone(zone));
    }
}
