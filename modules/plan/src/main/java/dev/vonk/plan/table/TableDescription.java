package dev.vonk.plan.table;

import dev.vonk.data.type.StructType;

/// What a printed plan says of a table. It can be kept after the query, as it holds none of the rows.
///
/// @param operator Spark's name for a scan of such a table
public record TableDescription(String operator, String name, StructType schema) {}
