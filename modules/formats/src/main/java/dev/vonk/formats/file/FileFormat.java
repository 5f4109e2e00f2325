package dev.vonk.formats.file;

import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How to read one kind of file. Columns are matched by name, and one that a file lacks is null.
///
/// Only if it is a record of plain data can its small files be packed, and left to tasks to open.
public interface FileFormat {
    StructType schema(DataFile file);

    /// For a format whose files do not state a schema: the one that suits them all.
    default @Nullable StructType schemaOfAll(List<DataFile> files, Tolerance tolerance) {
        return null;
    }

    /// Refuses a schema that the files cannot be read with.
    default void check(StructType schema) {}

    long rows(DataFile file);

    /// Fails if `file` is no longer the one that was listed. A query calls it for a file that it does not open,
    /// but counts or rules out by what the format remembers of it.
    default void checkUnchanged(DataFile file) {}

    /// Whether its readers know [dev.vonk.plan.table.SplitReader#firstRow].
    default boolean hasRowIndexes() {
        return false;
    }

    /// Whether it stores the members of a struct apart and finds them by name, and [#rows] is exact.
    default boolean isColumnar() {
        return false;
    }

    /// See [dev.vonk.plan.table.Table#exactStatistics].
    default ColumnStatistics exactStatistics(DataFile file, Field field) {
        return ColumnStatistics.UNKNOWN;
    }

    /// What the file says of a column, for estimates only.
    ColumnStatistics statistics(DataFile file, Field field);

    /// The file's parts in the order of its rows, less any that `pruner` rules out. The field numbers of the
    /// pruner and of the splits' readers refer to `schema`.
    List<Split> splits(DataFile file, StructType schema, Pruner pruner);
}
