package dev.vonk.delta.action;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What the log says of a file's rows. The JSON is parsed when a query first asks about a column, and only the answer
/// is kept, so that a large table's snapshot stays small.
public final class FileStatistics {
    private static final long UNREAD = -2;

    /// A list, since queries filter on few columns.
    private record Answer(
            Field column,
            ColumnStatistics statistics,
            @Nullable Answer next) {}

    private final @Nullable String json;
    private volatile long rows = UNREAD;
    private volatile @Nullable Answer answers;

    public FileStatistics(@Nullable String json) {
        this.json = json;
    }

    /// Whether the log keeps a least and a greatest value for a column of this type.
    public static boolean hasBounds(DataType type) {
        return type.isNumeric() || type instanceof StringType || Types.isDateTime(type);
    }

    public @Nullable String json() {
        return json;
    }

    /// The rows in the file, deleted ones included, or -1.
    public long rows() {
        if (rows == UNREAD) {
            rows = parsed().number("numRecords", -1);
        }
        return rows;
    }

    /// Bounds that hold whichever program wrote them.
    ///
    /// @param column a column that is not nested, under its physical name
    public ColumnStatistics of(Field column) {
        for (Answer answer = answers; answer != null; answer = answer.next) {
            if (answer.column.equals(column)) {
                return answer.statistics;
            }
        }
        Json all = parsed();
        rows = all.number("numRecords", -1);
        ColumnStatistics known = new ColumnStatistics(
                JsonValues.lowerBound(column.type(), all.object("minValues").get(column.name())),
                JsonValues.upperBound(column.type(), all.object("maxValues").get(column.name())),
                rows,
                all.object("nullCount").number(column.name(), -1),
                -1);
        answers = new Answer(column, known, answers);
        return known;
    }

    /// A fresh copy. Statistics are optional, so damaged ones count as none.
    public Json parsed() {
        try {
            return json == null ? new Json() : Json.parse(json);
        } catch (IllegalArgumentException _) {
            return new Json();
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FileStatistics that && Objects.equals(json, that.json);
    }

    @Override
    public int hashCode() {
        return Objects.hashCode(json);
    }
}
