package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;
import static dev.vonk.engine.command.Answers.flag;
import static dev.vonk.engine.command.Answers.row;
import static dev.vonk.engine.command.Answers.table;
import static dev.vonk.engine.command.Answers.text;
import static java.util.Objects.requireNonNullElse;

import dev.vonk.data.type.Names;
import dev.vonk.delta.action.Json;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.Metastore;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.catalog.Views;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.syntax.CatalogCommand.Kind;
import dev.vonk.syntax.CatalogCommand.ShowColumns;
import dev.vonk.syntax.CatalogCommand.ShowDatabases;
import dev.vonk.syntax.CatalogCommand.ShowPartitions;
import dev.vonk.syntax.CatalogCommand.ShowProperties;
import dev.vonk.syntax.CatalogCommand.ShowTables;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The SHOW commands that list things.
public record Listings(SessionCatalog catalog) {
    /// Spark's patterns for names: alternatives between `|`, each a regular expression in any case, in which `*`
    /// stands for any text. No pattern matches all.
    public static Predicate<String> matcher(@Nullable String pattern) {
        Predicate<String> matcher = _ -> pattern == null;
        for (String alternative : requireNonNullElse(pattern, "").strip().split("\\|", -1)) {
            try {
                matcher = matcher.or(Pattern.compile(alternative.replace("*", ".*"), Pattern.CASE_INSENSITIVE)
                        .asMatchPredicate());
            } catch (PatternSyntaxException _) {
                // It matches nothing.
            }
        }
        return matcher;
    }

    /// The tables and views of a database, then the session's temporary views.
    public List<Entry> entries(List<String> database, @Nullable String pattern) {
        Predicate<String> wanted = matcher(pattern);
        List<Entry> entries = new ArrayList<>();
        if (database.size() == 1 && database.getFirst().equalsIgnoreCase(QualifiedName.GLOBAL_VIEWS)) {
            entries.addAll(catalog.temporaryViews(true));
        } else {
            String name = catalog.database(withoutCatalog(database)).name();
            Metastore metastore = catalog.metastore();
            metastore.entryNames(name).stream()
                    .filter(wanted)
                    .forEach(each ->
                            metastore.entry(new QualifiedName(name, each)).ifPresent(entries::add));
        }
        entries.addAll(catalog.temporaryViews(false));
        return entries.stream()
                .filter(entry -> wanted.test(entry.name().name()))
                .toList();
    }

    Relation currentDatabase() {
        return table(
                List.of(text("catalog"), text("namespace")),
                Stream.of(row(QualifiedName.CATALOG, catalog.currentDatabase())));
    }

    Relation databases(ShowDatabases show) {
        List<String> within = withoutCatalog(show.within());
        if (!within.isEmpty()) {
            var _ = catalog.database(within);
        }
        Stream<String> names = within.isEmpty() ? catalog.metastore().databaseNames().stream() : Stream.of();
        return Answers.column("namespace", names.filter(matcher(show.pattern())).map(Names::quoteIfNeeded));
    }

    Relation tables(ShowTables show) {
        return table(
                List.of(text("namespace"), text(show.viewsOnly() ? "viewName" : "tableName"), flag("isTemporary")),
                entries(show.database(), show.pattern()).stream()
                        .filter(entry -> !(show.viewsOnly() && entry.isTable()))
                        .map(Entry::name)
                        .map(name -> row(name.database(), catalog.key(name.name()), name.isTemporary())));
    }

    Relation properties(ShowProperties show) {
        Entry entry = catalog.entry(show.name());
        Map<String, String> properties = new HashMap<>(entry.properties());
        if (entry.body() instanceof Storage storage) {
            storage.options().forEach((key, value) -> properties.put("option." + key, value));
            if (!storage.arrangement().clusterBy().isEmpty()) {
                properties.put(
                        "clusteringColumns",
                        Json.print(storage.arrangement().clusterBy().stream()
                                .map(name -> List.of(name.split("\\.", -1)))
                                .toList()));
            }
        }
        Map<String, String> shown = Secrets.hideInProperties(properties);
        String key = show.key();
        if (key != null && entry.comment() != null) {
            shown.put("comment", entry.comment());
        }
        Stream<String> keys = key == null || entry.name().isTemporary() ? shown.keySet().stream() : Stream.of(key);
        return table(
                List.of(text("key"), text("value")),
                keys.map(each -> row(
                        each, shown.getOrDefault(each, "Table " + entry.name() + " does not have property: " + each))));
    }

    Relation columns(ShowColumns show) {
        List<String> name = show.name();
        if (!show.database().isEmpty()) {
            if (name.size() > 1 && !catalog.qualify(name).database().equals(catalog.databaseName(show.database()))) {
                throw analysis(
                        "SHOW_COLUMNS_WITH_CONFLICT_NAMESPACE",
                        quote(name) + " is not in the database " + quote(show.database()) + ".");
            }
            name = Stream.concat(show.database().stream(), Stream.of(name.getLast()))
                    .toList();
        }
        return Answers.column("col_name", Entries.names(Views.currentColumns(catalog.entry(name), catalog)).stream());
    }

    Relation partitions(ShowPartitions show) {
        Entry table = Entries.expect(catalog.entry(show.name()), Kind.TABLE);
        PartitionSpec.requirePartitioned(table, "INVALID_PARTITION_OPERATION.PARTITION_SCHEMA_IS_EMPTY");
        return Answers.column(
                "partition",
                PartitionSpec.of(show.partition(), table, catalog).matching().stream()
                        .map(partition ->
                                TableFolders.relativePath(table.storage().partitionBy(), partition.values()))
                        .sorted());
    }

    /// The catalog's name alone stands for the current database.
    private static List<String> withoutCatalog(List<String> name) {
        return !name.isEmpty() && name.getFirst().equalsIgnoreCase(QualifiedName.CATALOG)
                ? name.subList(1, name.size())
                : name;
    }
}
