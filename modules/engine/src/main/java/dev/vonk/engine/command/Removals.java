package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.Metastore.Change;
import dev.vonk.engine.catalog.Metastore.DeleteFolder;
import dev.vonk.engine.catalog.Metastore.RemoveEntry;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.syntax.CatalogCommand.Drop;
import dev.vonk.syntax.CatalogCommand.Kind;
import dev.vonk.syntax.CatalogCommand.Truncate;
import java.util.List;
import java.util.stream.Stream;

/// DROP TABLE, DROP VIEW and TRUNCATE.
record Removals(CommandContext context) {
    /// What goes with an entry. An external table's files never do.
    static List<Change> filesOf(Entry entry) {
        return entry.body() instanceof Storage storage && storage.managed()
                ? List.of(new DeleteFolder(storage.location()))
                : List.of();
    }

    void drop(Drop drop) {
        SessionCatalog catalog = context.catalog();
        // A Delta table can be dropped even if its log cannot be read.
        Entry entry = catalog.find(drop.name()).orElseGet(() -> drop.ifExists() ? null : catalog.entry(drop.name()));
        if (entry == null) {
            return;
        } else if (DeltaTables.isDelta(entry) && DeltaTables.isPath(entry)) {
            throw DeltaCommands.senseless("DROP", entry, "It is known by its path alone, so delete its folder");
        } else if (entry.name().isTemporary()) {
            var _ = catalog.dropTemporary(entry.name());
            return;
        } else if (entry.isTable() != (drop.kind() == Kind.TABLE)) {
            throw analysis(
                    "WRONG_COMMAND_FOR_OBJECT_TYPE",
                    entry.name().quoted()
                            + (entry.isTable() ? " is a table. Use DROP TABLE." : " is a view. Use DROP VIEW."));
        }
        Entries.change(
                entry,
                catalog,
                current -> catalog.metastore()
                        .commit(Stream.concat(Stream.of(new RemoveEntry(current.name())), filesOf(current).stream())
                                .toList()));
        context.filesChanged();
    }

    /// The partitions stay, with no rows.
    void truncate(Truncate truncate) {
        SessionCatalog catalog = context.catalog();
        Entries.change(Entries.expect(catalog.entry(truncate.name()), Kind.TABLE), catalog, table -> {
            Storage storage = table.storage();
            PartitionSpec spec = PartitionSpec.of(truncate.partition(), table, catalog);
            if (!storage.managed()
                    || spec.matching().stream()
                            .anyMatch(partition -> !storage.folder(partition).isWithin(storage.location()))) {
                throw analysis(
                        "CANNOT_TRUNCATE_EXTERNAL_TABLE",
                        table.name().quoted()
                                + " has files in a LOCATION that you chose, which TRUNCATE does not delete.");
            } else if (truncate.partition().isEmpty()) {
                catalog.metastore().commit(new DeleteFolder(storage.location()));
            } else if (!spec.matching().isEmpty()) {
                catalog.metastore()
                        .commit(spec.matching().stream()
                                .map(storage::folder)
                                .<Change>map(DeleteFolder::new)
                                .toList());
            } else if (spec.isWhole()) {
                throw spec.notFound();
            }
        });
        context.filesChanged();
    }
}
