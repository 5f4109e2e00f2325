package dev.vonk.engine.command;

import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Entry.Partition;
import dev.vonk.engine.catalog.Entry.Storage;
import dev.vonk.engine.catalog.Metastore;
import dev.vonk.engine.catalog.Metastore.Change;
import dev.vonk.engine.catalog.Metastore.DeleteFolder;
import dev.vonk.engine.catalog.Metastore.MoveFolder;
import dev.vonk.engine.catalog.Metastore.SaveEntry;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.Destination;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.file.WriteMode;
import dev.vonk.formats.jdbc.JdbcOptions;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.TableWrite;
import dev.vonk.syntax.CatalogCommand.Kind;
import dev.vonk.syntax.Command.SaveMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/// Puts a new table that is no Delta table into the catalog, whole or not at all, whatever rivals and kills do.
record TableRegistration(CommandContext context) {
    /// Begins the name of a folder in which a managed table's first rows wait until the table exists.
    private static final String DRAFT = ".vonk-draft-";

    /// Whether the command has anything to do.
    static boolean proceeds(Optional<Entry> existing, SaveMode mode) {
        if (existing.isPresent() && mode == SaveMode.ERROR_IF_EXISTS) {
            throw Entries.exists(existing.get().name());
        } else if (existing.isPresent() && mode != SaveMode.IGNORE) {
            var _ = Entries.expect(existing.get(), Kind.TABLE);
        }
        return existing.isEmpty() || mode != SaveMode.IGNORE;
    }

    void register(Entry table, SaveMode mode) {
        Metastore metastore = context.catalog().metastore();
        metastore.exclusively(() -> {
            if (mayStore(table, mode)) {
                List<Change> changes = new ArrayList<>(List.of(new SaveEntry(table)));
                if (JdbcOptions.isJdbc(table.storage().provider())) {
                    // Its rows are in the database, so it has no use for the folder of a table that it replaces.
                    metastore.entry(table.name()).ifPresent(old -> changes.addAll(Removals.filesOf(old)));
                }
                metastore.commit(changes);
            }
        });
    }

    /// Stores the table together with its first rows.
    void fill(Entry table, LogicalPlan rows, SaveMode mode) {
        if (table.storage().managed() && table.storage().location().isLocal()) {
            fillManaged(table, rows, mode);
        } else {
            fillExternal(table, rows, mode);
        }
    }

    /// Checks what another session may have changed since the command began.
    private boolean mayStore(Entry table, SaveMode mode) {
        var _ = Entries.newName(table.name().parts(), context.catalog());
        Optional<Entry> existing = context.catalog().metastore().entry(table.name());
        if (!proceeds(existing, mode == SaveMode.APPEND ? SaveMode.ERROR_IF_EXISTS : mode)) {
            return false;
        }
        Location folder = table.storage().location();
        if (table.storage().managed()
                && !existing.map(Removals::filesOf).orElse(List.of()).contains(new DeleteFolder(folder))) {
            Entries.requireVacant(folder);
        }
        return true;
    }

    /// The rows go to a draft folder, which takes its place in the same change that stores the table. Until then a
    /// table that is being replaced stays whole, and the query may read it.
    private void fillManaged(Entry table, LogicalPlan rows, SaveMode mode) {
        Metastore metastore = context.catalog().metastore();
        Location folder = table.storage().location();
        Location draft = folder.parent().child(DRAFT + UUID.randomUUID());
        List<TableWrite> begun = new ArrayList<>();
        metastore.exclusively(() -> {
            if (mayStore(table, mode)) {
                deleteAbandonedDrafts(folder.parent());
                begun.add(begin(table, draft, false));
            }
        });
        for (TableWrite write : begun) {
            context.write(
                    write,
                    rows,
                    () -> metastore.exclusively(() -> {
                        if (!mayStore(table, mode)) {
                            write.abort();
                            return;
                        }
                        Entry filled = withPartitions(table, write.partitions());
                        write.commit();
                        // The old folder steps aside first, so that a file which cannot be deleted holds nothing up.
                        Location old = folder.parent().child(DRAFT + UUID.randomUUID());
                        List<Change> changes = new ArrayList<>(List.of(
                                new MoveFolder(folder, old),
                                new MoveFolder(draft, folder),
                                new SaveEntry(filled),
                                new DeleteFolder(old)));
                        metastore
                                .entry(table.name())
                                .filter(replaced ->
                                        !replaced.storage().location().equals(folder))
                                .ifPresent(replaced -> changes.addAll(Removals.filesOf(replaced)));
                        metastore.commit(changes);
                    }));
        }
    }

    private void fillExternal(Entry table, LogicalPlan rows, SaveMode mode) {
        Metastore metastore = context.catalog().metastore();
        Location folder = table.storage().location();
        if (mode == SaveMode.ERROR_IF_EXISTS || mode == SaveMode.IGNORE) {
            Entries.requireVacant(folder);
        }
        TableWrite write = begin(table, folder, mode == SaveMode.OVERWRITE);
        context.write(
                write,
                rows,
                () -> metastore.exclusively(() -> {
                    if (!mayStore(table, mode)) {
                        write.abort();
                        return;
                    }
                    write.commit();
                    List<Change> changes = new ArrayList<>(List.of(
                            new SaveEntry(table.withBody(PartitionCommands.recovered(table.storage(), true, false)))));
                    metastore
                            .entry(table.name())
                            .filter(old -> !folder.isWithin(old.storage().location()))
                            .ifPresent(old -> changes.addAll(Removals.filesOf(old)));
                    metastore.commit(changes);
                }));
    }

    private TableWrite begin(Entry table, Location folder, boolean overwrite) {
        Storage storage = table.storage();
        Map<String, String> options = new HashMap<>(storage.options());
        if (storage.managed()) {
            // Nothing of a table that is replaced may stay.
            options.keySet().removeIf("partitionOverwriteMode"::equalsIgnoreCase);
            options.put("partitionOverwriteMode", "static");
        }
        return Formats.write(
                storage.provider(),
                new Destination(
                        folder.toString(),
                        WriteMode.of(overwrite),
                        storage.partitionBy(),
                        storage.arrangement().buckets() > 0),
                table.schema(),
                options,
                context.settings());
    }

    private static Entry withPartitions(Entry table, List<List<String>> partitions) {
        return table.withBody(table.storage()
                .withPartitions(partitions.stream()
                        .map(values -> new Partition(values, null))
                        .toList()));
    }

    /// Drafts are begun and moved under the catalog's lock, so one with no live write was left by a kill.
    private static void deleteAbandonedDrafts(Location database) {
        for (FileStatus child : TableFolders.children(database)) {
            try {
                if (child.name().startsWith(DRAFT) && !TableFolders.isBeingWritten(child.location())) {
                    child.location().delete();
                }
            } catch (IOException _) {
                // It is hidden, and no reason to fail this command.
            }
        }
    }
}
