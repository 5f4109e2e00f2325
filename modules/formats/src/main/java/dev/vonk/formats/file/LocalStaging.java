package dev.vonk.formats.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.LocalStorage;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// A staging on the local disk. It commits by taking the name [#COMMIT] itself, as a folder cannot be renamed onto one
/// that holds something. A marker in it names the next step, and a file lock tells a write that is alive from one that
/// was killed.
final class LocalStaging implements Staging {
    /// The steps of a commit. Each can be taken again after it was cut short, and both removals lead to `PUBLISH`.
    private enum Step {
        REMOVE_ALL,
        REMOVE_WRITTEN_PARTITIONS,
        PUBLISH
    }

    private record Move(Path from, Path to) {}

    /// This process's own writes. Its file locks cannot be probed: closing any channel to a file would drop them.
    private static final Set<String> OURS = ConcurrentHashMap.newKeySet();

    /// A file lock belongs to the whole process, so its threads take turns to commit, and to probe.
    private static final Object TURNS = new Object();

    private final Path destination;
    private final Path folder;
    private final Path committing;
    private final FileChannel lock;
    private final List<Move> moves = new ArrayList<>();

    private LocalStaging(Path destination, String id, FileChannel lock) {
        this.destination = destination;
        this.lock = lock;
        folder = destination.resolve(PREFIX + id);
        committing = destination.resolve(COMMIT);
    }

    static LocalStaging begin(Path destination, String id) throws IOException {
        Location.of(destination).createFolders();
        settle(destination);
        var _ = hasLiveWrite(destination);
        OURS.add(PREFIX + id);
        Path folder = Files.createDirectory(destination.resolve(PREFIX + id));
        LocalStaging staging = new LocalStaging(destination, id, openLock(folder));
        staging.lock.lock();
        // Made last, so that nobody takes the folder for abandoned before it is locked.
        Files.createDirectory(folder.resolve("new"));
        return staging;
    }

    static void settle(Path destination) throws IOException {
        Path committing = destination.resolve(COMMIT);
        Location lockFile = Location.of(committing.resolve("lock"));
        while (Files.isDirectory(committing)) {
            synchronized (TURNS) {
                FileStatus opened = lockFile.status();
                try (FileChannel lock = openLock(committing)) {
                    lock.lock();
                    // Otherwise its owner has finished, and the name may be another commit's by now.
                    if (opened != null && opened.equals(lockFile.status())) {
                        LocalStaging heir =
                                new LocalStaging(destination, UUID.randomUUID().toString(), lock);
                        heir.takeSteps();
                        heir.release();
                        heir.discard();
                    }
                } catch (FileSystemException e) {
                    awaitOwner(lockFile);
                    if (Files.isDirectory(committing)
                            && Objects.equals(opened, lockFile.status())
                            && (opened != null || !(e instanceof NoSuchFileException))) {
                        throw e;
                    }
                }
            }
        }
    }

    /// For a reader who may not write, and so cannot finish a commit.
    private static void awaitOwner(Location lockFile) throws IOException {
        try (FileChannel lock = FileChannel.open(lockFile.localPath())) {
            lock.lock(0, Long.MAX_VALUE, true);
        } catch (NoSuchFileException _) {
            // The owner has finished.
        }
    }

    /// Removes the stagings of killed writes on the way. One with no folder for files stays, as it may be just
    /// beginning, but does not count: a kill can leave it so for ever.
    static boolean hasLiveWrite(Path destination) throws IOException {
        boolean found = false;
        for (String name : LocalStorage.names(destination)) {
            if (name.startsWith(PREFIX) && Files.exists(destination.resolve(name, "new"))) {
                found |= OURS.contains(name) || !removeIfAbandoned(destination.resolve(name));
            }
        }
        return found;
    }

    @Override
    public Location files() {
        return Location.of(folder.resolve("new"));
    }

    @Override
    public boolean commit(WriteMode mode, Predicate<String> counts) throws IOException {
        boolean proceeds;
        synchronized (TURNS) {
            takeName();
            try (lock) {
                proceeds = !mode.needsVacancy()
                        || Staging.published(Location.of(destination)).isEmpty();
                if (proceeds) {
                    removeStrays(counts);
                    publishOrUndo(
                            switch (mode) {
                                case OVERWRITE -> Step.REMOVE_ALL;
                                case OVERWRITE_PARTITIONS -> Step.REMOVE_WRITTEN_PARTITIONS;
                                default -> Step.PUBLISH;
                            });
                }
                release();
            }
        }
        discard();
        return proceeds;
    }

    @Override
    public void discard() {
        try (lock) {
            Location.of(folder).delete();
        } catch (IOException _) {
            // What is left is hidden, and the next write clears it. Failing a published append would invite a second.
        } finally {
            OURS.remove(String.valueOf(folder.getFileName()));
        }
    }

    private static FileChannel openLock(Path folder) throws IOException {
        return FileChannel.open(folder.resolve("lock"), CREATE, WRITE);
    }

    private static boolean removeIfAbandoned(Path folder) {
        synchronized (TURNS) {
            try (FileChannel lock = openLock(folder)) {
                if (lock.tryLock() == null) {
                    return false;
                }
                Location.of(folder).delete();
                return true;
            } catch (IOException _) {
                return false; // Somebody else's leftovers are hidden, and no reason to fail this write.
            }
        }
    }

    private void takeName() throws IOException {
        // The rename's failure does not say whether the name was taken, and by now it may be free again.
        for (int unexplained = 0; ; ) {
            settle(destination);
            if (!Files.exists(folder.resolve("lock"))) {
                throw new IOException("its folder was removed or replaced while it ran");
            }
            try {
                Files.move(folder, committing, ATOMIC_MOVE);
                return;
            } catch (FileSystemException e) {
                if (!Files.isDirectory(committing) && ++unexplained == 100) {
                    throw e;
                }
            }
        }
    }

    /// Only now that the folder has another name can no stray task add to it.
    private void removeStrays(Predicate<String> counts) throws IOException {
        Path files = committing.resolve("new");
        try (Stream<Path> tree = Files.walk(files)) {
            for (Path each : tree.skip(1).toList().reversed()) {
                if (Files.isDirectory(each)) {
                    Location.of(each).deleteIfEmpty();
                } else if (!counts.test(files.relativize(each).toString())) {
                    Files.delete(each);
                }
            }
        } catch (IOException e) {
            release();
            throw e;
        }
    }

    private void release() throws IOException {
        Files.move(committing, folder, ATOMIC_MOVE);
    }

    /// The marker's own move is undone with the rest, so a kill during the undoing leaves a commit that can be
    /// resumed.
    private void publishOrUndo(Step first) throws IOException {
        try {
            Files.createFile(marker(first));
            LocalStorage.sync(committing);
            takeSteps();
        } catch (IOException e) {
            for (Move move : moves.reversed()) {
                Files.move(move.to(), move.from(), ATOMIC_MOVE);
            }
            Files.deleteIfExists(marker(first));
            if (Files.exists(destination.resolve(SUCCESS))) {
                renewSuccess();
            }
            release();
            throw e;
        }
    }

    private void takeSteps() throws IOException {
        for (Step step : Step.values()) {
            if (!Files.exists(marker(step))) {
                continue;
            }
            if (step == Step.PUBLISH) {
                publish(committing.resolve("new"), destination);
                renewSuccess();
                LocalStorage.sync(destination);
            } else {
                for (Path old : step == Step.REMOVE_ALL ? published() : writtenPartitions()) {
                    Path kept = committing.resolve("old").resolve(destination.relativize(old));
                    Files.createDirectories(kept.resolve("..").normalize());
                    move(old, kept);
                }
                move(marker(step), marker(Step.PUBLISH));
                // A removal that was taken again after a power cut would remove the new files.
                LocalStorage.sync(committing);
            }
        }
    }

    /// Made beside the old one, so that it is a different file.
    private void renewSuccess() throws IOException {
        Files.move(Files.write(committing.resolve(SUCCESS), new byte[0]), destination.resolve(SUCCESS), ATOMIC_MOVE);
    }

    private List<Path> published() throws IOException {
        return LocalStorage.names(destination).stream()
                .filter(name -> !Staging.isOurs(name))
                .map(destination::resolve)
                .toList();
    }

    /// The destination's folders that the write has files for.
    private List<Path> writtenPartitions() throws IOException {
        Path files = committing.resolve("new");
        try (Stream<Path> tree = Files.walk(files)) {
            return tree.filter(Files::isRegularFile)
                    .map(file -> destination
                            .resolve(files.relativize(file))
                            .resolve("..")
                            .normalize())
                    .distinct()
                    .filter(partition -> Files.exists(partition, NOFOLLOW_LINKS))
                    .toList();
        }
    }

    private void publish(Path from, Path to) throws IOException {
        for (String name : LocalStorage.names(from)) {
            Path target = to.resolve(name);
            if (Files.isDirectory(target)) {
                publish(from.resolve(name), target);
                LocalStorage.sync(target);
            } else {
                move(from.resolve(name), target);
            }
        }
    }

    private void move(Path from, Path to) throws IOException {
        Files.move(from, to, ATOMIC_MOVE);
        moves.add(new Move(from, to));
    }

    private Path marker(Step step) {
        return committing.resolve(step.name().toLowerCase(Locale.ROOT));
    }
}
