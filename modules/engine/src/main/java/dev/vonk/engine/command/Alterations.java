package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.catalog.DefaultValues;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Partition;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.Entry.ViewText;
import dev.vonk.engine.catalog.Metastore.Change;
import dev.vonk.engine.catalog.Metastore.MoveFolder;
import dev.vonk.engine.catalog.Metastore.RemoveEntry;
import dev.vonk.engine.catalog.Metastore.SaveEntry;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.storage.Location;
import dev.vonk.syntax.Alteration;
import dev.vonk.syntax.Alteration.AddColumns;
import dev.vonk.syntax.Alteration.ChangeColumns;
import dev.vonk.syntax.Alteration.ColumnChange;
import dev.vonk.syntax.Alteration.Rename;
import dev.vonk.syntax.Alteration.Restructure;
import dev.vonk.syntax.Alteration.SetBinding;
import dev.vonk.syntax.Alteration.SetClustering;
import dev.vonk.syntax.Alteration.SetComment;
import dev.vonk.syntax.Alteration.SetLocation;
import dev.vonk.syntax.Alteration.SetOptions;
import dev.vonk.syntax.Alteration.SetProperties;
import dev.vonk.syntax.Alteration.SetQuery;
import dev.vonk.syntax.Alteration.UnsetProperties;
import dev.vonk.syntax.CatalogCommand.Alter;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.ColumnDefinition;
import dev.vonk.syntax.CatalogCommand.Kind;
import dev.vonk.syntax.CatalogCommand.SchemaBinding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// ALTER TABLE and ALTER VIEW. [DeltaAlterations] takes those that change a Delta table's log.
record Alterations(CommandContext context) {
    void alter(Alter alter) {
        SessionCatalog catalog = context.catalog();
        Alteration alteration = alter.alteration();
        Entry entry = catalog.find(alter.name()).orElseGet(() -> catalog.entry(alter.name()));
        boolean forBoth = alteration instanceof Rename
                || alteration instanceof SetProperties
                || alteration instanceof UnsetProperties;
        boolean forViews = alteration instanceof SetQuery || alteration instanceof SetBinding;
        if (!(alteration instanceof Rename && entry.name().isTemporary())) {
            var _ = Entries.expect(entry, forBoth ? alter.kind() : forViews ? Kind.VIEW : Kind.TABLE, forBoth);
        }
        if (entry.name().isTemporary()) {
            alterTemporary(entry, alteration);
        } else {
            Entries.change(entry, catalog, current -> catalog.metastore().commit(changes(current, alteration)));
            context.filesChanged();
        }
    }

    private void alterTemporary(Entry view, Alteration alteration) {
        SessionCatalog catalog = context.catalog();
        switch (alteration) {
            case SetQuery query -> catalog.putTemporary(new ViewCommands(context).withQuery(view, query), true);
            case Rename(List<String> name) -> {
                if (name.size() > 1) {
                    throw analysis("TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS", "A temporary view's new name has one part.");
                }
                catalog.putTemporary(view.withName(new QualifiedName(view.name().database(), name.getFirst())), false);
                var _ = catalog.dropTemporary(view.name());
            }
            case SetBinding _ ->
                throw analysis(
                        "UNSUPPORTED_FEATURE.TEMPORARY_VIEW_WITH_SCHEMA_BINDING_MODE",
                        "A temporary view takes no WITH SCHEMA.");
            default -> Entries.expectStored(view);
        }
    }

    private List<Change> changes(Entry entry, Alteration alteration) {
        SessionCatalog catalog = context.catalog();
        return switch (alteration) {
            case Rename(List<String> name) -> rename(entry, name);
            case Alteration.OfPartitions ofPartitions -> new PartitionCommands(catalog, entry).changes(ofPartitions);
            case SetComment(String comment) -> save(entry.withNotes(comment, entry.properties()));
            case SetProperties set -> save(withProperties(entry, properties -> properties.putAll(set.properties())));
            case UnsetProperties unset ->
                save(withProperties(entry, properties -> unset.keys().forEach(properties::remove)));
            case SetLocation(String location) -> save(entry.withBody(moved(entry, location)));
            case SetOptions set ->
                save(withStorage(entry, set.options(), entry.storage().arrangement(), Map.of()));
            case SetClustering(List<String> columns) ->
                save(withStorage(entry, Map.of(), clustered(entry, columns), Map.of()));
            case AddColumns(List<Alteration.NewColumn> columns) ->
                save(withMore(
                        entry,
                        Entries.collate(
                                        columns.stream()
                                                .map(column -> plain(column, entry))
                                                .toList(),
                                        entry.properties())
                                .stream()
                                .map(TableCreation::nullable)
                                .toList()));
            case ChangeColumns(List<ColumnChange> changes) -> {
                Entries.requireDistinct(
                        changes.stream().map(change -> quote(change.column())).toList(), catalog);
                List<ColumnDefinition> columns = new ArrayList<>(entry.columns());
                changes.forEach(change -> apply(change, columns, entry));
                yield save(entry.withColumns(columns));
            }
            case Restructure restructure -> throw ruledOut(restructure.operation(), entry);
            case SetQuery query -> save(new ViewCommands(context).withQuery(entry, query));
            case SetBinding(SchemaBinding binding) -> {
                ViewText old = (ViewText) entry.body();
                yield save(entry.withBody(new ViewText(
                        old.sql(), old.database(), old.settings(), binding, old.queryColumns(), old.temporaryViews())));
            }
        };
    }

    private static VonkException ruledOut(String operation, Entry table) {
        return analysis(
                "UNSUPPORTED_FEATURE.TABLE_OPERATION",
                table.name().quoted() + " is a table of plain "
                        + table.storage().provider() + " files, which rules out " + operation + ".");
    }

    /// As in Spark, a new column goes last whatever position it asks for.
    private static ColumnDefinition plain(Alteration.NewColumn column, Entry table) {
        if (column.definition().notNull() || !column.parent().isEmpty()) {
            throw ruledOut(column.parent().isEmpty() ? "ADD COLUMN ... NOT NULL" : "adding a field to a struct", table);
        }
        return column.definition();
    }

    private static List<Change> save(Entry entry) {
        return List.of(new SaveEntry(entry));
    }

    /// The comment counts as a property here.
    private static Entry withProperties(Entry entry, Consumer<Map<String, String>> change) {
        Map<String, String> properties = new HashMap<>(entry.properties());
        if (entry.comment() != null) {
            properties.put("comment", entry.comment());
        }
        change.accept(properties);
        return entry.withNotes(properties.remove("comment"), properties);
    }

    private static Entry withStorage(
            Entry table, Map<String, String> moreOptions, Arrangement arrangement, Map<String, String> moreFills) {
        Storage old = table.storage();
        Map<String, String> options = new HashMap<>(old.options());
        options.putAll(moreOptions);
        Map<String, String> fills = new HashMap<>(old.fills());
        fills.putAll(moreFills);
        return table.withBody(new Storage(
                old.provider(), old.location(), old.managed(), options, arrangement, old.partitions(), fills));
    }

    /// The table becomes external, since files that the user points it at are not its own to delete. As in Spark,
    /// its partitions stay where they are.
    private Storage moved(Entry table, String location) {
        Storage old = table.storage();
        SessionCatalog catalog = context.catalog();
        Location folder = Entries.location(location, Entries.databaseFolder(table.name(), catalog), catalog);
        return folder.equals(old.location())
                ? old
                : old.at(folder, false)
                        .withPartitions(old.partitions().stream()
                                .map(partition -> new Partition(partition.values(), old.folder(partition)))
                                .toList());
    }

    private Arrangement clustered(Entry table, List<String> columns) {
        Arrangement old = table.storage().arrangement();
        List<String> spelt = columns.stream()
                .map(name -> table.columns()
                        .get(Entries.position(table.columns(), name, context.catalog(), "COLUMN_NOT_FOUND"))
                        .name())
                .toList();
        return new Arrangement(old.partitionBy(), spelt, old.bucketBy(), old.sortBy(), old.buckets());
    }

    private Entry withMore(Entry table, List<ColumnDefinition> added) {
        List<ColumnDefinition> columns = new ArrayList<>(table.columns());
        columns.addAll(table.dataColumns().size(), added);
        Storage storage = table.storage();
        Map<String, String> fills = TableCreation.fills(added, context.catalog());
        if (!fills.isEmpty() || !storage.fills().isEmpty()) {
            Formats.requireDefaultsSupported(storage.provider(), true);
        }
        TableFolders.check(
                Entry.schemaOf(columns), storage.partitionBy(), new FileOptions(storage.options(), context.settings()));
        return withStorage(table.withColumns(columns), Map.of(), storage.arrangement(), fills);
    }

    private void apply(ColumnChange change, List<ColumnDefinition> columns, Entry table) {
        if (change.nullable() != null || change.position() != null) {
            throw ruledOut(change.position() == null ? "SET or DROP NOT NULL" : "moving a column", table);
        }
        int position = Entries.position(
                columns, change.column().getFirst(), context.catalog(), "UNRESOLVED_COLUMN.WITH_SUGGESTION");
        ColumnDefinition old = columns.get(position);
        if (change.column().size() > 1) {
            throw analysis(
                    "UNSUPPORTED_FEATURE.TABLE_OPERATION",
                    "The fields of a struct cannot be changed in a table of plain files.");
        } else if (position >= table.dataColumns().size()) {
            throw analysis(
                    "CANNOT_ALTER_PARTITION_COLUMN",
                    quote(old.name()) + " is a partition column, which cannot be changed.");
        } else if (change.type() != null
                && !change.type().sql().equals(old.type().sql())) {
            throw analysis(
                    "NOT_SUPPORTED_CHANGE_COLUMN",
                    quote(old.name()) + " is " + old.type().sql() + " in the table's files, and cannot become "
                            + change.type().sql() + ".");
        }
        String defaultValue = change.defaultValue() == null
                ? old.defaultValue()
                : change.defaultValue().isEmpty() ? null : change.defaultValue();
        if (defaultValue != null) {
            var _ = DefaultValues.check(defaultValue, old, context.catalog());
        }
        columns.set(
                position,
                new ColumnDefinition(
                        old.name(),
                        old.type(),
                        change.comment() == null ? old.comment() : change.comment(),
                        defaultValue));
    }

    private List<Change> rename(Entry entry, List<String> newName) {
        SessionCatalog catalog = context.catalog();
        QualifiedName name = Entries.newName(
                newName.size() == 1 ? List.of(entry.name().database(), newName.getFirst()) : newName, catalog);
        if (!name.database().equals(entry.name().database())) {
            throw analysis(
                    "UNSUPPORTED_FEATURE.TABLE_OPERATION", "RENAME cannot move a table or a view to another database.");
        } else if (catalog.metastore().entry(name).isPresent()) {
            throw Entries.exists(name);
        }
        if (!(entry.body() instanceof Storage storage && storage.managed())) {
            return List.of(new SaveEntry(entry.withName(name)), new RemoveEntry(entry.name()));
        }
        Location old = storage.location();
        Location folder = old.parent().child(name.name());
        Entries.requireVacant(folder);
        List<Partition> partitions = storage.partitions().stream()
                .map(each -> each.location() != null && each.location().isWithin(old)
                        ? new Partition(
                                each.values(), folder.resolve(each.location().relativeTo(old)))
                        : each)
                .toList();
        Entry renamed = entry.withName(name).withBody(storage.at(folder, true).withPartitions(partitions));
        return List.of(new MoveFolder(old, folder), new SaveEntry(renamed), new RemoveEntry(entry.name()));
    }
}
