package dev.vonk.plan.table;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Rows that can be scanned, as they stood when the table was opened. A table stays on the driver; its splits travel.
/// Tables are equal if they are known to give the same rows.
public interface Table {
    /// For plans that people read.
    String name();

    StructType schema();

    default TableDescription describe() {
        List<String> partitionColumns = IntStream.range(0, schema().fields().size())
                .filter(this::isPartitionedBy)
                .mapToObj(field -> schema().fields().get(field).name())
                .toList();
        return new TableDescription(scanName(), name(), schema(), partitionColumns);
    }

    /// Spark's name for the operator that reads such a table.
    default String scanName() {
        return "Scan";
    }

    /// The files that hold the rows, if any do.
    default List<String> inputFiles() {
        return List.of();
    }

    /// Whether the field has one value in each file, known without opening it.
    default boolean isPartitionedBy(int field) {
        return false;
    }

    /// The same rows with [FileColumn]s after their other fields, or null if they do not come from files.
    default @Nullable Table withFileColumns() {
        return null;
    }

    /// Of the files that hold the rows.
    default long sizeInBytes() {
        return 0;
    }

    /// Takes these as its estimates from now on: the rows, and by field what was counted of it.
    default void adoptEstimates(long rows, Map<Integer, ColumnStatistics> fields) {}

    /// Whether [#withMembers] spares it any reading.
    default boolean canReadMembers() {
        return false;
    }

    /// The same rows with these types for some fields, whose structs have only some of their members.
    default Table withMembers(Map<Integer, DataType> types) {
        throw new IllegalStateException(name() + " is read whole");
    }

    /// The number of rows, or -1 unless it is certain without reading them.
    default long exactRows() {
        return -1;
    }

    /// As much of a field as is certain without reading it. The bounds of whole numbers, decimals and dates are
    /// then values that occur.
    default ColumnStatistics exactStatistics(int field) {
        return ColumnStatistics.UNKNOWN;
    }

    /// About how many rows there are.
    long estimatedRows();

    /// What is known of a field, for estimates only.
    ColumnStatistics statistics(int field);

    /// The table's partitions, in the order of its rows, less any that `pruner` rules out.
    List<Split> splits(Pruner pruner);
}
