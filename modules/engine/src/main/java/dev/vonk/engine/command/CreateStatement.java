package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quoteIfNeeded;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.type.Names;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.Entry.ViewText;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// SHOW CREATE TABLE.
final class CreateStatement {
    private final StringBuilder sql = new StringBuilder();

    private CreateStatement() {}

    static String of(Entry entry, boolean asSerde) {
        CreateStatement statement = new CreateStatement();
        if (Entries.expectStored(entry).body() instanceof ViewText text) {
            statement.view(entry, text);
        } else if (asSerde) {
            throw analysis(
                    "UNSUPPORTED_SHOW_CREATE_TABLE.ON_DATA_SOURCE_TABLE_WITH_AS_SERDE",
                    entry.name().quoted() + " is not a Hive table. Leave out AS SERDE.");
        } else {
            statement.table(entry, entry.storage());
        }
        return statement.sql.toString();
    }

    private void table(Entry table, Storage storage) {
        list(
                "CREATE TABLE " + table.name(),
                table.columns().stream()
                        .map(column -> quoteIfNeeded(column.name()) + " "
                                + column.type().definition()
                                + (column.notNull() && DeltaTables.isDelta(table) ? " NOT NULL" : "")
                                + (column.generatedAs() == null
                                        ? ""
                                        : " GENERATED ALWAYS AS (" + column.generatedAs() + ")")
                                + (column.defaultValue() == null ? "" : " DEFAULT " + column.defaultValue())
                                + comment(column)));
        line("USING " + storage.provider());
        properties("OPTIONS", Secrets.hide(storage.options()));
        Arrangement arrangement = storage.arrangement();
        columns("PARTITIONED BY", arrangement.partitionBy());
        columns("CLUSTER BY", arrangement.clusterBy());
        columns("CLUSTERED BY", arrangement.bucketBy());
        columns("SORTED BY", arrangement.sortBy());
        if (arrangement.buckets() > 0) {
            line("INTO " + arrangement.buckets() + " BUCKETS");
        }
        text("COMMENT", table.comment());
        collation(table);
        text("LOCATION", storage.managed() ? null : storage.location().qualified());
        properties("TBLPROPERTIES", Secrets.hideInProperties(table.properties()));
    }

    private void view(Entry view, ViewText text) {
        String head = "CREATE VIEW " + quoteIfNeeded(view.name().database()) + "."
                + quoteIfNeeded(view.name().name());
        list(head, view.columns().stream().map(column -> quoteIfNeeded(column.name()) + comment(column)));
        text("COMMENT", view.comment());
        collation(view);
        properties("TBLPROPERTIES", Secrets.hideInProperties(view.properties()));
        line("WITH SCHEMA " + text.binding().name().replace('_', ' '));
        line("AS " + text.sql());
    }

    private void collation(Entry entry) {
        if (entry.properties().containsKey(CatalogCommand.COLLATION)) {
            line("DEFAULT COLLATION " + entry.properties().get(CatalogCommand.COLLATION));
        }
    }

    private void properties(String clause, Map<String, String> properties) {
        if (!properties.isEmpty()) {
            list(
                    clause,
                    properties.entrySet().stream()
                            .map(each -> Names.literal(each.getKey()) + " = " + Names.literal(each.getValue())));
        }
    }

    private void columns(String clause, List<String> names) {
        if (!names.isEmpty()) {
            line(clause + names.stream().map(Names::quoteIfNeeded).collect(joining(", ", " (", ")")));
        }
    }

    private void text(String clause, @Nullable String text) {
        if (text != null) {
            line(clause + " " + Names.literal(text));
        }
    }

    private void list(String head, Stream<String> items) {
        line(head + items.collect(joining(",\n  ", " (\n  ", ")")));
    }

    private void line(String line) {
        sql.append(line).append('\n');
    }

    private static String comment(ColumnDefinition column) {
        return column.comment() == null ? "" : " COMMENT " + Names.literal(column.comment());
    }
}
