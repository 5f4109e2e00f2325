package dev.vonk.planner.analyzer;

import dev.vonk.data.type.StructType;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Where the analyzer looks up what a query reads.
public interface Catalog {
    /// The analysed plan of a temporary view.
    Optional<LogicalPlan> view(String name);

    List<String> viewNames();

    /// Whether Spark knows a file format of this name, so that ``name.`path` `` means files.
    boolean isFormat(String name);

    Table open(String format, List<String> paths, Map<String, String> options, @Nullable StructType schema);
}
