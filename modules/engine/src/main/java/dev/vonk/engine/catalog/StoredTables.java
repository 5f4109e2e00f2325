package dev.vonk.engine.catalog;

import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The catalog's tables within an analysed plan.
public final class StoredTables {
    private StoredTables() {}

    /// The plan for an execution: each table stands for the files that it has now, and CHAR columns are padded.
    public static LogicalPlan open(LogicalPlan plan) {
        Map<LateTable, Table> opened = new HashMap<>();
        Map<Column, ColumnDefinition> definitions = definitions(plan);
        if (definitions.isEmpty()) {
            return plan;
        }
        CharPadding padding = new CharPadding(definitions);
        return Plans.transformWithSubqueries(
                plan,
                node -> node instanceof Scan scan && scan.table() instanceof LateTable table
                        ? padding.read(
                                new Scan(opened.computeIfAbsent(table, LateTable::open), scan.fields(), scan.output()))
                        : padding.compare(node));
    }

    /// The files that one partition of the table has now, or with null all of them.
    public static Table files(Entry table, Entry.@Nullable Partition partition, SessionCatalog catalog) {
        if (DeltaTables.isDelta(table)) {
            return DeltaScan.of(DeltaTables.log(table).snapshot(), catalog.settings());
        }
        StoredTable stored = new StoredTable(table, catalog);
        return partition == null
                ? stored.open()
                : catalog.metastore()
                        .consistently(() -> stored.list(table.storage().withPartitions(List.of(partition))));
    }

    /// Only the comparisons with CHAR columns, for a plan whose tables may give way to cached rows. Padding twice
    /// does no harm.
    public static LogicalPlan padComparisons(LogicalPlan plan) {
        CharPadding padding = new CharPadding(definitions(plan));
        return padding.definitions().isEmpty() ? plan : Plans.transformWithSubqueries(plan, padding::compare);
    }

    /// The plan's columns. One that is a table's column passed on unchanged keeps its length.
    public static List<ColumnDefinition> columns(LogicalPlan plan) {
        Map<Column, ColumnDefinition> definitions = definitions(plan);
        return plan.output().stream()
                .map(column -> {
                    ColumnDefinition origin = definitions.get(column);
                    return origin == null
                            ? Entry.columnOf(column.field())
                            : new ColumnDefinition(
                                    column.name(), origin.type(), column.field().comment(), null);
                })
                .toList();
    }

    /// Puts other tables, with the same columns, in the place of those that the plan and its subqueries scan.
    public static LogicalPlan mapTables(LogicalPlan plan, UnaryOperator<Table> change) {
        return Plans.transformWithSubqueries(
                plan,
                node -> node instanceof Scan scan
                        ? new Scan(change.apply(scan.table()), scan.fields(), scan.output())
                        : node);
    }

    /// The tables that the plan scans, in its subqueries too.
    public static List<Table> tables(LogicalPlan plan) {
        List<Table> tables = new ArrayList<>();
        var _ = Plans.transformWithSubqueries(plan, node -> {
            if (node instanceof Scan scan) {
                tables.add(scan.table());
            }
            return node;
        });
        return tables;
    }

    private static Map<Column, ColumnDefinition> definitions(LogicalPlan plan) {
        Map<Column, ColumnDefinition> definitions = new HashMap<>();
        var _ = Plans.transformWithSubqueries(plan, node -> {
            if (node instanceof Scan scan && scan.table() instanceof LateTable table) {
                List<ColumnDefinition> columns = table.columns();
                for (int i = 0; i < scan.fields().size(); i++) {
                    if (scan.fields().get(i) < columns.size()) {
                        definitions.put(
                                scan.output().get(i), columns.get(scan.fields().get(i)));
                    }
                }
            } else if (node instanceof Project project && !definitions.isEmpty()) {
                for (Assignment assignment : project.assignments()) {
                    if (assignment.value() instanceof Column source && definitions.containsKey(source)) {
                        definitions.put(assignment.column(), definitions.get(source));
                    }
                }
            }
            return node;
        });
        return definitions;
    }
}
