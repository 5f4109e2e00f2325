package dev.vonk.formats.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A staging in a remote store. It commits by putting a [Plan] under the name [#COMMIT].
///
/// There are no locks that die with their owner, so nobody can tell a killed commit from a slow one. Any number of
/// processes may therefore carry out one plan at once, however late: new files have names of their own, and an old
/// file is deleted only if it was listed while the plan still stood. New files appear before old ones go.
final class RemoteStaging implements Staging {
    /// How long a commit is left to its owner.
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    /// A staging of this age is taken to have been left by a kill.
    private static final Duration ABANDONED = Duration.ofDays(7);
    /// A file in the staging that says that it has been neither published nor cleared away.
    private static final String PENDING = "pending";

    /// @param files relative to the staged files' folder, and so to the destination. No name holds a line break.
    record Plan(String id, WriteMode mode, List<String> files) {
        static @Nullable Plan in(Location destination) throws IOException {
            try {
                List<String> lines = new String(destination.child(COMMIT).readAll(), UTF_8)
                        .lines()
                        .toList();
                return new Plan(lines.get(0), WriteMode.valueOf(lines.get(1)), lines.subList(2, lines.size()));
            } catch (NoSuchFileException _) {
                return null;
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new IOException(destination.child(COMMIT) + " is damaged", e);
            }
        }

        byte[] bytes() {
            return (id + "\n" + mode + "\n" + String.join("\n", files)).getBytes(UTF_8);
        }
    }

    private final Location destination;
    private final String id;
    private final Location folder;

    private RemoteStaging(Location destination, String id) {
        this.destination = destination;
        this.id = id;
        folder = destination.child(PREFIX + id);
    }

    static RemoteStaging begin(Location destination, String id) throws IOException {
        settle(destination);
        RemoteStaging staging = new RemoteStaging(destination, id);
        staging.folder.child(PENDING).put(new byte[0]);
        for (FileStatus child : destination.list()) {
            if (child.name().startsWith(PREFIX)
                    && child.location().child(PENDING).status() instanceof FileStatus pending
                    && age(pending).compareTo(ABANDONED) > 0) {
                new RemoteStaging(destination, child.name().substring(PREFIX.length())).discard();
            }
        }
        return staging;
    }

    static void settle(Location destination) throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (destination.child(COMMIT).status() instanceof FileStatus commit) {
            if (age(commit).compareTo(PATIENCE) < 0 && System.nanoTime() < deadline) {
                pause();
            } else if (Plan.in(destination) instanceof Plan plan) {
                var _ = new RemoteStaging(destination, plan.id()).carryOut(plan);
            }
        }
    }

    @Override
    public Location files() {
        return folder.child("new");
    }

    @Override
    public boolean commit(WriteMode mode, Predicate<String> counts) throws IOException {
        Plan plan = plan(mode, counts);
        do {
            settle(destination);
            if (!isPending()) {
                throw new IOException("its folder was removed or replaced while it ran");
            }
        } while (!claim(plan));
        try {
            return carryOut(plan);
        } catch (IOException e) {
            throw new IOException(
                    "its commit was cut short, and the next read or write of the folder will finish it: "
                            + e.getMessage(),
                    e);
        }
    }

    @Override
    public void discard() {
        try {
            if (!stands()) {
                folder.delete();
            }
        } catch (IOException _) {
            // What is left is hidden, and a later write clears it.
        }
    }

    Plan plan(WriteMode mode, Predicate<String> counts) throws IOException {
        return new Plan(
                id,
                mode,
                everything(files()).stream()
                        .filter(found -> !found.isFolder())
                        .map(file -> file.location().relativeTo(files()))
                        .filter(counts)
                        .toList());
    }

    /// A store that cannot put if absent leaves a moment in which two commits can both begin.
    private boolean claim(Plan plan) throws IOException {
        Location commit = destination.child(COMMIT);
        if (commit.canPutIfAbsent()) {
            // A put that was sent twice is refused because of its own first try.
            return commit.putIfAbsent(plan.bytes()) || stands();
        }
        commit.put(plan.bytes());
        return true;
    }

    /// Returns whether the files were published.
    private boolean carryOut(Plan plan) throws IOException {
        List<FileStatus> old = plan.mode() == WriteMode.APPEND ? List.of() : replaced(plan);
        if (!stands()) {
            return wasPublished(plan);
        }
        boolean proceeds = !plan.mode().needsVacancy() || old.stream().allMatch(FileStatus::isFolder);
        if (proceeds && isPending()) {
            Parallel.forEach(false, plan.files(), this::publish);
            Parallel.forEach(
                    false,
                    old.stream().filter(each -> !each.isFolder()).toList(),
                    file -> file.location().delete());
            for (FileStatus each : old.reversed()) {
                if (each.isFolder()) {
                    each.location().deleteIfEmpty();
                }
            }
            destination.child(SUCCESS).put(id.getBytes(UTF_8));
        }
        folder.child(PENDING).delete();
        folder.delete();
        if (stands()) {
            destination.child(COMMIT).delete();
        }
        return proceeds;
    }

    /// For a commit that another process has finished.
    private boolean wasPublished(Plan plan) throws IOException {
        if (isPending()) {
            throw new IOException("another process took its place");
        }
        return !plan.mode().needsVacancy()
                || plan.files().isEmpty()
                || destination.resolve(plan.files().getFirst()).status() != null;
    }

    private void publish(String file) throws IOException {
        Location target = destination.resolve(file);
        try {
            files().resolve(file).renameTo(target);
        } catch (IOException e) {
            if (target.status() == null && stands()) {
                throw e;
            }
        }
    }

    /// What the destination holds that is not the plan's, with each folder before its content.
    private List<FileStatus> replaced(Plan plan) throws IOException {
        Set<Location> ours = new HashSet<>(Set.of(destination.child(SUCCESS)));
        for (String file : plan.files()) {
            Location at = destination.resolve(file);
            while (!at.equals(destination) && ours.add(at)) {
                at = at.parent();
            }
        }
        List<Location> folders = plan.mode() == WriteMode.OVERWRITE_PARTITIONS
                ? plan.files().stream()
                        .map(file -> destination.resolve(file).parent())
                        .distinct()
                        .toList()
                : List.of(destination);
        return Parallel.map(false, folders, RemoteStaging::everything).stream()
                .flatMap(List::stream)
                .filter(found -> !ours.contains(found.location()))
                .toList();
    }

    private static List<FileStatus> everything(Location folder) throws IOException {
        List<FileStatus> children;
        try {
            children = Staging.published(folder);
        } catch (NoSuchFileException _) {
            return List.of();
        }
        List<FileStatus> found = new ArrayList<>(children);
        List<FileStatus> folders =
                children.stream().filter(FileStatus::isFolder).toList();
        Parallel.map(false, folders, child -> everything(child.location())).forEach(found::addAll);
        return found;
    }

    private boolean stands() throws IOException {
        return Plan.in(destination) instanceof Plan plan && plan.id().equals(id);
    }

    private boolean isPending() throws IOException {
        return folder.child(PENDING).status() != null;
    }

    private static Duration age(FileStatus file) {
        return Duration.ofMillis(System.currentTimeMillis() - file.modifiedMillis());
    }

    private static void pause() throws IOException {
        try {
            Thread.sleep(50);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }
}
