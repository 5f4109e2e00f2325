package dev.vonk.engine.catalog;

import dev.vonk.formats.storage.Location;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/// Where databases, tables, views and functions are kept between sessions. Names are in lower case, and lists of them
/// are sorted. The commands decide what is allowed: a metastore only keeps what it is given.
public interface Metastore {
    /// The default database is always among them.
    List<String> databaseNames();

    Optional<Database> database(String name);

    List<String> entryNames(String database);

    Optional<Entry> entry(QualifiedName name);

    List<String> functionNames(String database);

    Optional<StoredFunction> function(QualifiedName name);

    /// Runs `work` while no other thread or process changes anything, so that what it reads still holds when it
    /// commits.
    void exclusively(Runnable work);

    /// What `reading` finds in the catalog and in its tables' folders, as of a moment when nobody was changing
    /// either. It may be run twice.
    <T> T consistently(Supplier<T> reading);

    /// Makes all the changes, in order. A process that is killed makes all or none.
    void commit(List<Change> changes);

    default void commit(Change change) {
        commit(List.of(change));
    }

    sealed interface Change {}

    record SaveDatabase(Database database) implements Change {}

    /// Removes its entries and functions too.
    record RemoveDatabase(String name) implements Change {}

    record SaveEntry(Entry entry) implements Change {}

    record RemoveEntry(QualifiedName name) implements Change {}

    record SaveFunction(StoredFunction function) implements Change {}

    record RemoveFunction(QualifiedName name) implements Change {}

    /// Does nothing if there is no folder `from`. Nothing may be at `to`. Both must be local.
    record MoveFolder(Location from, Location to) implements Change {}

    /// A remote folder is deleted after the other changes, and a kill may leave some of it.
    record DeleteFolder(Location folder) implements Change {}
}
