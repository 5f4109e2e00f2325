package dev.vonk.planner.analyzer;

import dev.vonk.data.Settings;
import dev.vonk.data.UserCode;
import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.SqlFunction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Where the analyzer looks up what a query reads.
public interface Catalog {
    /// There is one catalog.
    String NAME = "spark_catalog";

    /// A table or a view.
    ///
    /// @param name the whole name, any end of which may qualify its columns
    record Source(List<String> name, LogicalPlan plan) {}

    /// A SQL function, with the catalog and the settings under which its body is analysed.
    record Routine(List<String> name, SqlFunction function, Catalog catalog, Settings settings) {}

    record Variable(List<String> name, Literal value) {}

    Optional<Source> relation(List<String> name);

    /// A table that is read with options, or as of a time.
    default Optional<Source> relation(List<String> name, Map<String, String> options, @Nullable Expr time) {
        throw VonkException.unsupported("options for reading a table by its name");
    }

    default Optional<Routine> function(List<String> name) {
        return Optional.empty();
    }

    default Optional<Variable> variable(List<String> name) {
        return Optional.empty();
    }

    /// The tables and views that a name of one part can mean.
    List<String> relationNames();

    /// A function that was registered from Java, by its lower-case name.
    default @Nullable UserCode userFunction(String name) {
        return null;
    }

    default String currentDatabase() {
        return "default";
    }

    /// That of the view whose query is being analysed.
    default DefaultCollation defaultCollation() {
        return DefaultCollation.NONE;
    }

    static VonkException notFound(List<String> name, List<String> candidates) {
        return VonkException.analysis(
                "TABLE_OR_VIEW_NOT_FOUND",
                "There is no table or view " + Names.quote(name) + "."
                        + Suggestions.didYouMean(name.getLast(), candidates));
    }

    /// Whether Spark knows a file format of this name, so that ``name.`path` `` means files.
    boolean isFormat(String name);

    Table open(String format, List<String> paths, Map<String, String> options, @Nullable StructType schema);
}
