package dev.vonk.engine.command;

import dev.vonk.delta.log.DeltaLog;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Metastore;
import dev.vonk.engine.catalog.Metastore.DeleteFolder;
import dev.vonk.engine.catalog.Metastore.SaveEntry;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.syntax.Command.SaveMode;
import java.io.IOException;
import java.util.List;

/// Puts a new Delta table into the catalog, so that its log and its entry agree whatever rivals and kills do.
record DeltaRegistration(CommandContext context) {
    /// Stands in a managed table's folder until the change that stores the table. A folder that has it holds only
    /// what a killed or a rival command wrote, so it may be taken over.
    private static final String UNFINISHED = ".vonk-unfinished";

    /// Waits for a rival that has made its first commit and is about to store the table.
    boolean isNamedByNow(QualifiedName name) {
        Metastore metastore = context.catalog().metastore();
        metastore.exclusively(() -> {});
        return metastore.entry(name).isPresent();
    }

    /// Takes the folder of a managed table that has no entry yet, until [#register] or [#release].
    void claim(Entry table) {
        Location folder = table.storage().location();
        whileUnnamed(table, () -> {
            if (folder.child(UNFINISHED).status() == null) {
                Entries.requireVacant(folder);
                folder.child(UNFINISHED).createFolders();
            }
            folder.child(DeltaLog.FOLDER).delete();
        });
    }

    /// Leaves no folder behind a command that failed.
    void release(Entry table) {
        Location folder = table.storage().location();
        whileUnnamed(table, () -> {
            if (folder.child(UNFINISHED).status() != null && !holdsFiles(folder)) {
                folder.delete();
            }
        });
    }

    /// The first commit is made under the catalog's lock, so of two rivals the same one wins both.
    void register(Entry table, SaveMode mode, Runnable commit) {
        Metastore metastore = context.catalog().metastore();
        metastore.exclusively(() -> {
            var _ = Entries.newName(table.name().parts(), context.catalog());
            if (TableRegistration.proceeds(
                    metastore.entry(table.name()), mode == SaveMode.IGNORE ? mode : SaveMode.ERROR_IF_EXISTS)) {
                commit.run();
                metastore.commit(
                        table.storage().managed()
                                ? List.of(
                                        new DeleteFolder(
                                                table.storage().location().child(UNFINISHED)),
                                        new SaveEntry(table))
                                : List.of(new SaveEntry(table)));
            }
        });
    }

    /// At any depth: the empty folders that a failed write leaves do not count.
    static boolean holdsFiles(Location folder) {
        try {
            FileStatus found = folder.status();
            return found != null
                    && (!found.isFolder() || folder.list().stream().anyMatch(child -> holdsFiles(child.location())));
        } catch (IOException e) {
            throw DeltaLog.at(folder).failure(e);
        }
    }

    private interface FileWork {
        void run() throws IOException;
    }

    private void whileUnnamed(Entry table, FileWork work) {
        Metastore metastore = context.catalog().metastore();
        metastore.exclusively(() -> {
            try {
                if (metastore.entry(table.name()).isEmpty()) {
                    work.run();
                }
            } catch (IOException e) {
                throw DeltaTables.log(table).failure(e);
            }
        });
    }
}
