package dev.vonk.formats.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/// A hidden folder inside a write's destination, where its files wait until they are all complete.
///
/// Publishing them takes many renames, and a process can be killed between any two. So a commit first leaves a marker
/// that names its next step, and whoever lists the destination afterwards finishes the job. A file lock tells a write
/// that is alive from one that was killed.
final class Staging {
    /// The steps of a commit. Each can be taken again after it was cut short, and both removals lead to `PUBLISH`.
    enum Step {
        REMOVE_ALL,
        REMOVE_WRITTEN_PARTITIONS,
        PUBLISH
    }

    private record Move(Path from, Path to) {}

    static final String PREFIX = ".vonk-staging-";

    /// This process's own writes. Its file locks cannot be probed: closing any channel to a file would drop them.
    private static final Set<String> OURS = ConcurrentHashMap.newKeySet();

    /// Held while a commit moves files, and while a folder is listed.
    private static final Object COMMITS = new Object();

    private final Path destination;
    private final Path folder;
    private final FileChannel lock;
    private final List<Move> moves = new ArrayList<>();

    private Staging(Path destination, Path folder) throws IOException {
        this.destination = destination;
        this.folder = folder;
        lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
    }

    /// Also clears away what killed writes left in `destination`.
    static Staging begin(Path destination, String id) throws IOException {
        synchronized (COMMITS) {
            Files.createDirectories(destination);
            var _ = settledChildren(destination);
            for (Path other : Locations.children(destination)) {
                if (isForeign(other) && Files.exists(other.resolve("new"))) {
                    removeIfAbandoned(destination, other);
                }
            }
            OURS.add(PREFIX + id);
            Staging staging = new Staging(destination, Files.createDirectory(destination.resolve(PREFIX + id)));
            staging.lock.lock();
            // Made last, so that nobody takes the folder for abandoned before it is locked.
            Files.createDirectory(staging.files());
            return staging;
        }
    }

    /// What `destination` holds besides stagings, once any commit that has begun there has ended.
    static List<Path> settledChildren(Path destination) throws IOException {
        synchronized (COMMITS) {
            List<Path> children = Locations.children(destination);
            if (children.stream().noneMatch(Staging::isStaging)) {
                return children;
            }
            for (Path child : children) {
                if (isForeign(child) && isCommitting(child)) {
                    resume(destination, child);
                }
            }
            return published(destination);
        }
    }

    /// Whether `path` is a folder that nothing but an unpublished write has put there.
    static boolean isAllThereIs(Path path) throws IOException {
        return Files.isDirectory(path)
                && settledChildren(path).isEmpty()
                && !Locations.children(path).isEmpty();
    }

    static boolean hasLiveWrite(Path destination) throws IOException {
        for (Path child : Locations.children(destination)) {
            if (isForeign(child)) {
                removeIfAbandoned(destination, child);
            }
        }
        return Locations.children(destination).stream().anyMatch(Staging::isStaging);
    }

    /// Where tasks write, in the layout that the destination is to have.
    Path files() {
        return folder.resolve("new");
    }

    /// Publishes the files or, if that fails, puts everything back.
    void commit(Step first) throws IOException {
        synchronized (COMMITS) {
            if (!Files.exists(folder.resolve("lock"))) {
                // Tasks make the folders that they miss, so some of the files may be there.
                throw new IOException("its folder was removed or replaced while it ran");
            }
            Files.createFile(marker(folder, first));
            try {
                takeSteps();
            } catch (IOException e) {
                undo(first);
                throw e;
            }
        }
        discard();
    }

    /// Removes the staging, unless it holds a commit that could be neither finished nor undone.
    void discard() {
        try (lock) {
            if (!isCommitting(folder)) {
                deleteTree(folder);
            }
        } catch (IOException _) {
            // What is left is hidden, and the next write clears it. Failing a published append would invite a second.
        } finally {
            OURS.remove(Locations.name(folder));
        }
    }

    static void deleteTree(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (NoSuchFileException _) {
            // Another process has cleared it away.
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static void resume(Path destination, Path folder) throws IOException {
        Staging staging;
        try {
            staging = new Staging(destination, folder);
        } catch (NoSuchFileException _) {
            return; // Its owner has just finished.
        }
        try (FileChannel lock = staging.lock) {
            lock.lock();
            staging.takeSteps();
            staging.discard();
        }
    }

    private static void removeIfAbandoned(Path destination, Path folder) {
        try (FileChannel lock = new Staging(destination, folder).lock) {
            if (lock.tryLock() != null && !isCommitting(folder)) {
                deleteTree(folder);
            }
        } catch (IOException _) {
            // Somebody else's leftovers are hidden, and no reason to fail this write.
        }
    }

    private void takeSteps() throws IOException {
        for (Step step : Step.values()) {
            Path marker = marker(folder, step);
            if (!Files.exists(marker)) {
                continue;
            }
            if (step == Step.PUBLISH) {
                publish(files(), destination);
                Files.write(destination.resolve("_SUCCESS"), new byte[0]);
                Files.delete(marker);
            } else {
                for (Path old : step == Step.REMOVE_ALL ? published(destination) : writtenPartitions()) {
                    Path kept = folder.resolve("old").resolve(destination.relativize(old));
                    Files.createDirectories(kept.resolve("..").normalize());
                    move(old, kept);
                }
                move(marker, marker(folder, Step.PUBLISH));
            }
        }
    }

    /// The destination's folders that the write has files for.
    private List<Path> writtenPartitions() throws IOException {
        try (Stream<Path> tree = Files.walk(files())) {
            return tree.filter(Files::isRegularFile)
                    .map(file -> destination
                            .resolve(files().relativize(file))
                            .resolve("..")
                            .normalize())
                    .distinct()
                    .filter(partition -> Files.exists(partition, NOFOLLOW_LINKS))
                    .toList();
        }
    }

    private void publish(Path from, Path to) throws IOException {
        for (Path child : Locations.children(from)) {
            Path target = to.resolve(Locations.name(child));
            if (Files.isDirectory(target)) {
                publish(child, target);
            } else {
                move(child, target);
            }
        }
    }

    private void move(Path from, Path to) throws IOException {
        Files.move(from, to, ATOMIC_MOVE);
        moves.add(new Move(from, to));
    }

    /// The marker's own move is undone with the rest, so a kill in here leaves a commit that can be resumed.
    private void undo(Step first) throws IOException {
        for (Move move : moves.reversed()) {
            Files.move(move.to(), move.from(), ATOMIC_MOVE);
        }
        Files.delete(marker(folder, first));
    }

    private static List<Path> published(Path destination) throws IOException {
        return Locations.children(destination).stream()
                .filter(child -> !isStaging(child))
                .toList();
    }

    private static boolean isStaging(Path path) {
        return Locations.name(path).startsWith(PREFIX);
    }

    private static boolean isForeign(Path path) {
        return isStaging(path) && !OURS.contains(Locations.name(path));
    }

    private static boolean isCommitting(Path folder) {
        return Stream.of(Step.values()).anyMatch(step -> Files.exists(marker(folder, step)));
    }

    private static Path marker(Path folder, Step step) {
        return folder.resolve(step.name().toLowerCase(Locale.ROOT));
    }
}
