package dev.vonk.plan.table;

import dev.vonk.data.type.StructType;
import java.util.List;

/// What a printed plan says of a table. It can be kept after the query, as it holds none of the rows.
///
/// @param operator Spark's name for a scan of such a table
public record TableDescription(String operator, String name, StructType schema, List<String> partitionColumns) {
    public static final String FILE_SCAN = "FileScan";

    public TableDescription(String operator, String name, StructType schema) {
        this(operator, name, schema, List.of());
    }
}
