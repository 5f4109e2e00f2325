package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.engine.command.Answers.flag;
import static dev.vonk.engine.command.Answers.optionalText;
import static dev.vonk.engine.command.Answers.row;
import static dev.vonk.engine.command.Answers.text;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SchemaTree;
import dev.vonk.engine.catalog.Counted;
import dev.vonk.engine.catalog.Database;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.engine.catalog.Views;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.DescribeColumn;
import dev.vonk.syntax.CatalogCommand.DescribeDatabase;
import dev.vonk.syntax.CatalogCommand.DescribeTable;
import dev.vonk.syntax.CatalogCommand.Kind;
import dev.vonk.syntax.CatalogCommand.ShowTableExtended;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// DESCRIBE, and SHOW TABLE EXTENDED.
record Descriptions(CommandContext context) {
    private static final List<Field> COLUMNS = List.of(text("col_name"), text("data_type"), optionalText("comment"));
    private static final List<Field> INFORMATION = List.of(text("info_name"), text("info_value"));

    Relation query(Relation query) {
        return Answers.table(
                COLUMNS,
                StoredTables.columns(context.analyze(query)).stream()
                        .map(column -> row(column.name(), column.type().type().simpleName(), column.comment())));
    }

    Relation database(DescribeDatabase describe) {
        Database database = context.catalog().database(describe.name());
        List<List<@Nullable Object>> rows = new ArrayList<>(List.of(
                row("Catalog Name", QualifiedName.CATALOG),
                row("Namespace Name", database.name()),
                row("Comment", database.comment()),
                row("Location", database.location().qualified()),
                row("Owner", database.owner())));
        if (describe.extended()) {
            String pairs = Secrets.hide(database.properties()).entrySet().stream()
                    .map(each -> "(" + each.getKey() + "," + each.getValue() + ")")
                    .collect(joining(", "));
            rows.add(row("Properties", pairs.isEmpty() ? "" : "(" + pairs + ")"));
        }
        return Answers.table(INFORMATION, rows.stream());
    }

    Relation table(DescribeTable describe) {
        Entry entry = current(describe.name());
        if (!describe.partition().isEmpty() && !entry.isTable()) {
            throw analysis(
                    "FORBIDDEN_OPERATION", entry.name().quoted() + " is a view, which has no partitions to describe.");
        }
        Facts partition = describe.partition().isEmpty()
                ? null
                : Facts.of(PartitionSpec.of(describe.partition(), entry, context.catalog()), context.catalog());
        if (describe.asJson()) {
            return Answers.column("json_metadata", Stream.of(JsonDescription.of(entry, partition, context.catalog())));
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        entry.columns().forEach(column -> rows.add(columnRow(column)));
        if (entry.body() instanceof Storage storage) {
            addColumns("# Partition Information", storage.partitionBy(), entry, rows);
            addColumns("# Clustering Information", storage.arrangement().clusterBy(), entry, rows);
        }
        if (describe.extended() && partition != null) {
            Facts named = new Facts(new LinkedHashMap<>())
                    .add("Database", entry.name().database())
                    .add("Table", entry.name().name());
            partition.byLabel().forEach(named::add);
            addFacts("# Detailed Partition Information", named, rows);
            addFacts("# Storage Information", Facts.of(entry.storage()), rows);
        } else if (describe.extended() && !entry.name().isTemporary()) {
            addFacts("# Detailed Table Information", Facts.of(entry, context.catalog()), rows);
        }
        List<ColumnDefinition> withDefaults = entry.columns().stream()
                .filter(column -> column.defaultValue() != null)
                .toList();
        if (!withDefaults.isEmpty()) {
            addFacts("# Column Default Values", new Facts(Map.of()), rows);
            withDefaults.forEach(
                    column -> rows.add(row(column.name(), column.type().simpleName(), column.defaultValue())));
        }
        return Answers.table(COLUMNS, rows.stream());
    }

    Relation column(DescribeColumn describe) {
        Entry table = current(describe.table());
        List<ColumnDefinition> columns = table.columns();
        List<String> name = describe.column();
        if (name.size() > 1 && Entries.find(columns, name.getFirst(), context.catalog()) >= 0) {
            throw VonkException.unsupported("DESCRIBE of a field of a struct");
        }
        ColumnDefinition column =
                columns.get(Entries.position(columns, name.getLast(), context.catalog(), "COLUMN_NOT_FOUND"));
        Counted counted = describe.extended() ? StatisticsText.current(table, null, context.catalog()) : null;
        DataType type = column.type().type();
        Map<String, String> statistics = describe.extended()
                ? StatisticsText.ofColumn(
                        counted == null ? null : counted.column(column.name(), type),
                        type,
                        context.settings().get(Setting.TIME_ZONE))
                : Map.of();
        return Answers.table(
                INFORMATION,
                Stream.concat(
                        Stream.of(
                                row("col_name", column.name()),
                                row("data_type", column.type().simpleName()),
                                row("comment", requireNonNullElse(column.comment(), "NULL"))),
                        statistics.entrySet().stream().map(each -> row(each.getKey(), each.getValue()))));
    }

    Relation tables(ShowTableExtended show) {
        SessionCatalog catalog = context.catalog();
        List<Entry> entries = show.partition().isEmpty()
                ? new Listings(catalog).entries(show.database(), show.pattern())
                : List.of(Entries.expect(
                        catalog.entry(Stream.concat(show.database().stream(), Stream.of(show.pattern()))
                                .toList()),
                        Kind.TABLE));
        return Answers.table(
                List.of(text("namespace"), text("tableName"), flag("isTemporary"), text("information")),
                entries.stream().map(entry -> {
                    Facts facts = show.partition().isEmpty()
                            ? Facts.of(entry, catalog)
                                    .add("Partition Columns", Entries.names(entry.partitionColumns()))
                                    .add("Schema", SchemaTree.print(entry.schema(), 0))
                            : Facts.of(PartitionSpec.of(show.partition(), entry, catalog), catalog);
                    String information = facts.texts().entrySet().stream()
                            .map(fact -> fact.getKey() + ": " + fact.getValue() + "\n")
                            .collect(joining());
                    return row(
                            entry.name().database(),
                            entry.name().name(),
                            entry.name().isTemporary(),
                            information);
                }));
    }

    private Entry current(List<String> name) {
        Entry entry = context.catalog().entry(name);
        return entry.withColumns(Views.currentColumns(entry, context.catalog()));
    }

    private void addColumns(String heading, List<String> names, Entry table, List<List<@Nullable Object>> rows) {
        if (!names.isEmpty()) {
            rows.add(row(heading, "", ""));
            rows.add(row("# col_name", "data_type", "comment"));
            for (String name : names) {
                ColumnDefinition column = table.columns().get(Entries.find(table.columns(), name, context.catalog()));
                rows.add(row(
                        DeltaTables.isDelta(table) ? Names.quoteIfNeeded(name) : column.name(),
                        column.type().simpleName(),
                        column.comment()));
            }
        }
    }

    private static void addFacts(String heading, Facts facts, List<List<@Nullable Object>> rows) {
        rows.add(row("", "", ""));
        rows.add(row(heading, "", ""));
        facts.texts().forEach((label, text) -> rows.add(row(label, text, "")));
    }

    private static List<@Nullable Object> columnRow(ColumnDefinition column) {
        return row(column.name(), column.type().simpleName(), column.comment());
    }
}
