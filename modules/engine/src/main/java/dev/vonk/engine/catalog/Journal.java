package dev.vonk.engine.catalog;

import static java.util.Objects.requireNonNull;

import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Makes several moves and deletions into one change that survives a kill. The steps are written down before the first
/// is taken and crossed off one by one, and whoever finds some left takes them. Its user holds the catalog's lock.
record Journal(Path folder, Path warehouse) {
    /// Moves `path` to `destination` or, with none, deletes it. Taking a step twice in a row does no harm.
    record Step(Path path, @Nullable Path destination) {}

    boolean isPending() {
        return Files.exists(file());
    }

    /// Writes a file for a step to move into place. The next change writes over one that a kill left behind.
    Path prepare(Document document, int number) throws IOException {
        Path prepared = folder.resolve("prepared-" + number);
        document.write(prepared);
        return prepared;
    }

    /// One step needs no journal, unless it deletes a folder: that is not atomic.
    void run(List<Step> steps) throws IOException {
        Step first = steps.getFirst();
        if (steps.size() == 1 && (first.destination() != null || !Files.isDirectory(first.path()))) {
            take(first);
        } else {
            record(steps);
            finish(steps, true);
        }
    }

    void recover() throws IOException {
        Optional<Document> left = Document.read(file(), warehouse);
        if (left.isPresent()) {
            finish(
                    left.get()
                            .each(
                                    "step",
                                    item -> new Step(
                                            item.path("path"), item.find("to") == null ? null : item.path("to"))),
                    false);
        }
    }

    /// A first step that fails calls the change off. A deletion that fails later is reported and not tried again,
    /// or one stubborn file would lock everybody out of the catalog.
    private void finish(List<Step> steps, boolean isNew) throws IOException {
        IOException undeleted = null;
        for (int i = 0; i < steps.size(); i++) {
            try {
                take(steps.get(i));
            } catch (IOException e) {
                if (i == 0 && isNew) {
                    record(List.of());
                    throw e;
                } else if (steps.get(i).destination() != null) {
                    throw e;
                }
                undeleted = e;
            }
            // A run of deletions can be taken again from its start, however long it is.
            if (i + 1 == steps.size()
                    || steps.get(i).destination() != null
                    || steps.get(i + 1).destination() != null) {
                record(steps.subList(i + 1, steps.size()));
            }
        }
        if (undeleted != null && isNew) {
            throw undeleted;
        }
    }

    private void record(List<Step> steps) throws IOException {
        if (steps.isEmpty()) {
            take(new Step(file(), null));
            return;
        }
        Path next = folder.resolve("journal.next");
        Document.empty(warehouse)
                .putEach(
                        "step",
                        steps,
                        (item, step) -> item.put("path", step.path()).put("to", step.destination()))
                .write(next);
        take(new Step(next, file()));
    }

    private static void take(Step step) throws IOException {
        Path destination = step.destination();
        if (!Files.exists(step.path(), LinkOption.NOFOLLOW_LINKS)) {
            return;
        } else if (destination == null) {
            Location.of(step.path()).delete();
        } else {
            createFolder(parent(destination));
            Files.move(step.path(), destination, StandardCopyOption.ATOMIC_MOVE);
        }
        force(parent(destination == null ? step.path() : destination));
    }

    static void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            createFolder(parent(folder));
            Files.createDirectories(folder);
            force(parent(folder));
        }
    }

    private static void force(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }

    private static Path parent(Path path) {
        return requireNonNull(path.getParent());
    }

    private Path file() {
        return folder.resolve("journal");
    }
}
