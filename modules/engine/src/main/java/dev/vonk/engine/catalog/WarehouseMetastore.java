package dev.vonk.engine.catalog;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.catalog.Journal.Step;
import dev.vonk.engine.catalog.Metastore.Change;
import dev.vonk.engine.catalog.Metastore.DeleteFolder;
import dev.vonk.engine.catalog.Metastore.MoveFolder;
import dev.vonk.engine.catalog.Metastore.RemoveDatabase;
import dev.vonk.engine.catalog.Metastore.RemoveEntry;
import dev.vonk.engine.catalog.Metastore.RemoveFunction;
import dev.vonk.engine.catalog.Metastore.SaveDatabase;
import dev.vonk.engine.catalog.Metastore.SaveEntry;
import dev.vonk.engine.catalog.Metastore.SaveFunction;
import dev.vonk.formats.file.Locations;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// The catalog as files in the warehouse folder, one for each definition. docs/catalog.md has the layout.
///
/// A file is only ever replaced whole, by a rename, so readers take no lock and nothing is cached. Writers take turns
/// by a file lock. Nothing is created until something is stored.
public final class WarehouseMetastore implements Metastore {
    /// No table can be called this.
    public static final String FOLDER = ".vonk-catalog";

    private static final int FORMAT_VERSION = 1;
    private static final String SUFFIX = ".properties";
    /// A file lock belongs to the whole process, so its threads take turns first.
    private static final ReentrantLock THREADS = new ReentrantLock();

    private final Path warehouse;
    private final Path root;
    private final Journal journal;
    private final Settings settings;

    /// @param settings what opens remote locations
    public WarehouseMetastore(Path warehouse, Settings settings) {
        this.settings = settings;
        this.warehouse = warehouse;
        root = warehouse.resolve(FOLDER);
        journal = new Journal(root, warehouse);
    }

    @Override
    public List<String> databaseNames() {
        Set<String> names = new TreeSet<>(names(root.resolve("databases")));
        names.add(QualifiedName.DEFAULT_DATABASE);
        return List.copyOf(names);
    }

    @Override
    public Optional<Database> database(String name) {
        return Optional.of(name)
                .filter(QualifiedName::isStorable)
                .flatMap(_ -> read(databaseFile(name), document -> StoredForms.database(name, document, settings)))
                .or(() -> Optional.of(new Database(
                                name,
                                "default database",
                                Location.of(warehouse),
                                System.getProperty("user.name"),
                                Map.of()))
                        .filter(_ -> name.equals(QualifiedName.DEFAULT_DATABASE)));
    }

    @Override
    public List<String> entryNames(String database) {
        return QualifiedName.isStorable(database) ? names(contents(database).resolve("tables")) : List.of();
    }

    @Override
    public Optional<Entry> entry(QualifiedName name) {
        return isStorable(name)
                ? read(file("tables", name), document -> StoredForms.entry(name, document, settings))
                : Optional.empty();
    }

    @Override
    public List<String> functionNames(String database) {
        return QualifiedName.isStorable(database) ? names(contents(database).resolve("functions")) : List.of();
    }

    @Override
    public Optional<StoredFunction> function(QualifiedName name) {
        return isStorable(name)
                ? read(file("functions", name), document -> new StoredFunction(name, document.map("definition")))
                : Optional.empty();
    }

    @Override
    public void exclusively(Runnable work) {
        if (THREADS.isHeldByCurrentThread()) {
            work.run();
            return;
        }
        THREADS.lock();
        try {
            Journal.createFolder(root);
            try (FileChannel lock =
                    FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                if (!hasOurVersion()) {
                    journal.run(List.of(
                            new Step(journal.prepare(blank().put("version", FORMAT_VERSION), 0), versionFile())));
                }
                Files.writeString(stampFile(), "");
                try {
                    journal.recover();
                    work.run();
                } finally {
                    renewStamp();
                }
            }
        } catch (IOException e) {
            throw failed(e);
        } finally {
            THREADS.unlock();
        }
    }

    /// Takes the lock only if a writer has had it meanwhile: the stamp is empty while one has it, and new
    /// afterwards.
    @Override
    public <T> T consistently(Supplier<T> reading) {
        String before = stamp();
        if (!before.isEmpty()) {
            try {
                T found = reading.get();
                if (stamp().equals(before)) {
                    return found;
                }
            } catch (VonkException e) {
                if (stamp().equals(before)) {
                    throw e;
                }
            }
        }
        List<T> found = new ArrayList<>();
        exclusively(() -> found.add(reading.get()));
        return found.getFirst();
    }

    private String stamp() {
        try {
            return Files.readString(stampFile());
        } catch (NoSuchFileException _) {
            return "none";
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private void renewStamp() {
        try {
            Files.writeString(stampFile(), UUID.randomUUID().toString());
        } catch (IOException _) {
            // Readers take the lock until the next writer has better luck. The change itself has been made.
        }
    }

    private Path stampFile() {
        return root.resolve("stamp");
    }

    @Override
    public void commit(List<Change> changes) {
        exclusively(() -> {
            try {
                List<Step> steps = new ArrayList<>();
                for (Change change : changes) {
                    steps.addAll(steps(change, steps.size()));
                }
                if (!steps.isEmpty()) {
                    journal.run(steps);
                }
                // Whoever finishes a journal may lack the credentials, so these are in none.
                for (Change change : changes) {
                    if (change instanceof DeleteFolder(Location folder) && !folder.isLocal()) {
                        folder.delete();
                    }
                }
            } catch (IOException e) {
                throw failed(e);
            }
        });
    }

    private List<Step> steps(Change change, int number) throws IOException {
        return switch (change) {
            case SaveDatabase(Database database) ->
                save(StoredForms.write(database, blank()), number, databaseFile(database.name()));
            case SaveEntry(Entry entry) ->
                save(StoredForms.write(entry, blank()), number, file("tables", entry.name()));
            case SaveFunction(StoredFunction function) ->
                save(blank().putMap("definition", function.definition()), number, file("functions", function.name()));
            case RemoveDatabase(String name) ->
                List.of(new Step(databaseFile(name), null), new Step(contents(name), null));
            case RemoveEntry(QualifiedName name) -> List.of(new Step(file("tables", name), null));
            case RemoveFunction(QualifiedName name) -> List.of(new Step(file("functions", name), null));
            case MoveFolder(Location from, var _)
            when !from.isLocal() ->
                throw VonkException.unsupported("renaming a managed table, or its partition, in remote storage");
            case MoveFolder(Location from, Location to) -> List.of(new Step(from.localPath(), to.localPath()));
            case DeleteFolder(Location folder) ->
                folder.isLocal() ? List.of(new Step(folder.localPath(), null)) : List.of();
        };
    }

    private List<Step> save(Document document, int number, Path file) throws IOException {
        return List.of(new Step(journal.prepare(document, number), file));
    }

    private <T> Optional<T> read(Path file, Function<Document, T> reader) {
        return settle() ? parse(file, reader) : Optional.empty();
    }

    private <T> Optional<T> parse(Path file, Function<Document, T> reader) {
        try {
            return Document.read(file, warehouse).map(reader);
        } catch (IOException e) {
            throw failed(e);
        } catch (IllegalArgumentException | DateTimeException | VonkException e) {
            throw VonkException.execution(
                    "CORRUPTED_CATALOG", "The catalog's file " + file + " is damaged: " + e.getMessage(), e);
        }
    }

    private List<String> names(Path folder) {
        if (!settle()) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(file -> file.endsWith(SUFFIX))
                    .map(file -> file.substring(0, file.length() - SUFFIX.length()))
                    .filter(QualifiedName::isStorable)
                    .sorted()
                    .toList();
        } catch (NoSuchFileException _) {
            return List.of();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    /// Waits for a change that is under way, or finishes it. Returns whether there is a catalog at all.
    private boolean settle() {
        if (!Files.isDirectory(root)) {
            return false;
        }
        var _ = hasOurVersion();
        if (journal.isPending()) {
            exclusively(() -> {});
        }
        return true;
    }

    private boolean hasOurVersion() {
        Optional<Integer> version = parse(versionFile(), document -> Integer.valueOf(document.text("version")));
        if (version.orElse(FORMAT_VERSION) > FORMAT_VERSION) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    "UNSUPPORTED_CATALOG_VERSION",
                    "The catalog in " + warehouse + " has format version " + version.orElseThrow()
                            + ", and this Vonk reads up to version " + FORMAT_VERSION + ". Use a newer Vonk.");
        }
        return version.isPresent();
    }

    private static boolean isStorable(QualifiedName name) {
        return QualifiedName.isStorable(name.database()) && QualifiedName.isStorable(name.name());
    }

    private Path versionFile() {
        return root.resolve("format" + SUFFIX);
    }

    private Path databaseFile(String name) {
        return root.resolve("databases").resolve(QualifiedName.requireStorable(name) + SUFFIX);
    }

    private Path contents(String database) {
        return root.resolve("databases").resolve(QualifiedName.requireStorable(database));
    }

    private Path file(String kind, QualifiedName name) {
        return contents(name.database()).resolve(kind).resolve(QualifiedName.requireStorable(name.name()) + SUFFIX);
    }

    private Document blank() {
        return Document.empty(warehouse);
    }

    private VonkException failed(IOException cause) {
        return VonkException.execution(
                "CATALOG_ACCESS_FAILED",
                "The catalog in " + warehouse + " met a file error: " + Locations.describe(cause) + ".",
                cause);
    }
}
