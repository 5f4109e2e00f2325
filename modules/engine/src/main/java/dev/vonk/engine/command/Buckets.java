package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.Settings;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Placement;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// The rows of a write to a table with buckets.
///
/// Each bucket goes to one task, and so into one file, which is what lets Spark trust the order within it.
final class Buckets {
    private Buckets() {}

    /// The rows with the number of their bucket added, as Spark chooses it, or as they are if there are no
    /// buckets.
    ///
    /// @param rows begin with the table's data columns
    static LogicalPlan arrange(LogicalPlan rows, Entry table, Settings settings) {
        Arrangement arrangement = table.storage().arrangement();
        if (arrangement.buckets() == 0) {
            return rows;
        }
        List<String> names = Entries.names(table.dataColumns());
        Function<String, Expression> column = name -> rows.output().get(names.indexOf(name));
        Mode mode = Mode.of(settings);
        Expression hash = Functions.bind(
                "hash", arrangement.bucketBy().stream().map(column).toList(), mode);
        Expression number =
                Functions.bind("pmod", List.of(hash, new Literal(SimpleType.INT, (long) arrangement.buckets())), mode);
        Column bucket = Column.fresh("bucket", number);
        List<Assignment> columns =
                new ArrayList<>(Project.of(rows, rows.output()).assignments());
        columns.add(new Assignment(bucket, number));
        LogicalPlan dealt = new Repartition(
                new Project(rows, columns), arrangement.buckets(), List.of(bucket), new Placement.Direct());
        List<SortKey> order = arrangement.sortBy().stream()
                .map(name -> new SortKey(column.apply(name), true, true))
                .toList();
        return order.isEmpty() ? dealt : new Sort(dealt, order, false);
    }

    static String describe(Arrangement arrangement) {
        return arrangement.buckets() == 0
                ? "no buckets"
                : arrangement.buckets() + " buckets by " + arrangement.bucketBy() + " sorted by "
                        + arrangement.sortBy();
    }

    /// Fails unless the columns can choose a bucket, and order it.
    static void check(Arrangement arrangement, List<ColumnDefinition> columns) {
        if (arrangement.buckets() > 100_000) {
            throw analysis("INVALID_BUCKET_COUNT", "A table has at most 100000 buckets.");
        }
        for (ColumnDefinition column : columns) {
            boolean hashed = arrangement.bucketBy().contains(column.name());
            if ((hashed || arrangement.sortBy().contains(column.name()))
                    && arrangement.partitionBy().contains(column.name())) {
                throw analysis(
                        "INVALID_BUCKET_COLUMN",
                        "`" + column.name() + "` is a partition column, so buckets cannot be chosen or sorted by it.");
            } else if (hashed && column.type().type() instanceof StringType text && !text.equals(StringType.STRING)) {
                throw analysis(
                        "INVALID_BUCKET_COLUMN_DATA_TYPE",
                        "`" + column.name() + "` has a collation, so buckets cannot be chosen by it.");
            }
        }
    }
}
