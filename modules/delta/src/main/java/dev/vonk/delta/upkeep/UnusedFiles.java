package dev.vonk.delta.upkeep;

import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.ChangeFile;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.RemoveFile;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.scan.DeletedRows;
import dev.vonk.delta.write.DataTarget;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import java.io.IOException;
import java.nio.file.Files;
import java.text.Normalizer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Finds what VACUUM may delete. Whatever is in doubt stays.
public final class UnusedFiles {
    /// A data file that no commit names may be that of a write which is still running, so it stays this long
    /// however short the retention is.
    private static final Duration GRACE = Duration.ofDays(1);

    private final DeltaLog log;
    private final long cutoff;
    private final long graceCutoff;
    private final List<FileStatus> old = new ArrayList<>();
    private final List<Location> emptyFolders = new ArrayList<>();
    private final Set<String> needed = new HashSet<>();
    private final Set<String> named = new HashSet<>();
    private long checkedVersion;
    private int folders;

    /// The folder is listed before the log is read, so a file that is committed meanwhile counts as live.
    public UnusedFiles(DeltaLog log, Duration retention) throws IOException {
        this.log = log;
        long now = System.currentTimeMillis();
        cutoff = now - retention.toMillis();
        graceCutoff = Math.min(cutoff, now - GRACE.toMillis());
        list();
        Snapshot snapshot = log.snapshot();
        checkedVersion = snapshot.version();
        snapshot.files().forEach(file -> note(file, needed));
        snapshot.tombstones().forEach(file -> note(file, file.deletionTimestamp() > cutoff ? needed : named));
        old.removeIf(this::isNeeded);
        // Tombstones may have expired sooner than this retention does, and change files have none.
        for (long version = snapshot.version(); version >= 0 && !old.isEmpty(); version--) {
            FileStatus commit = log.commitFile(version).status();
            if (commit == null || commit.modifiedMillis() <= graceCutoff) {
                break;
            }
            log.actions(version).forEach(action -> note(action, commit.modifiedMillis() > cutoff ? needed : named));
        }
        old.removeIf(file -> isNeeded(file) || mayBeUncommitted(file));
    }

    /// @param onlyNamed whether to leave out those that the log does not know
    public List<FileStatus> files(boolean onlyNamed) {
        return old.stream()
                .filter(file -> !onlyNamed || named.contains(key(file.location())))
                .toList();
    }

    public List<Location> emptyFolders() {
        return emptyFolders;
    }

    public int foldersListed() {
        return folders;
    }

    /// Those of `files` that no commit since has brought back, as RESTORE does.
    public List<FileStatus> stillUnused(List<FileStatus> files) {
        for (long latest = log.snapshot().version(); checkedVersion < latest; ) {
            log.actions(++checkedVersion).forEach(action -> note(action, needed));
        }
        return files.stream().filter(file -> !isNeeded(file)).toList();
    }

    private void list() throws IOException {
        FileStatus root = log.table().status();
        for (List<FileStatus> level = root == null ? List.of() : List.of(root); !level.isEmpty(); ) {
            List<List<FileStatus>> listings =
                    Parallel.map(log.table().isLocal(), level, folder -> TableFolders.children(folder.location()));
            List<FileStatus> deeper = new ArrayList<>();
            for (int i = 0; i < level.size(); i++) {
                List<FileStatus> children = listings.get(i);
                FileStatus folder = level.get(i);
                boolean isRoot = folders++ == 0;
                if (children.isEmpty() && folder.modifiedMillis() <= graceCutoff) {
                    emptyFolders.add(folder.location());
                } else if (isRoot
                        || children.stream().noneMatch(child -> child.name().equals(DeltaLog.FOLDER))) {
                    children.stream()
                            .filter(child ->
                                    !isForeign(child) && (child.isFolder() || child.modifiedMillis() <= cutoff))
                            .forEach(child -> (child.isFolder() ? deeper : old).add(child));
                }
            }
            level = deeper;
        }
    }

    /// Hidden names, Iceberg's view of the table, and links, which may lead out of it.
    private boolean isForeign(FileStatus child) {
        String name = child.name();
        boolean isOurs = child.isFolder()
                && (name.equals(DataTarget.CHANGE_FOLDER) || (name.startsWith("_") && name.contains("=")));
        return (!isOurs && (name.startsWith("_") || name.startsWith(".")))
                || child.location().equals(log.table().child("metadata"))
                || (child.location().isLocal()
                        && Files.isSymbolicLink(child.location().localPath()));
    }

    private void note(Action action, Set<String> keys) {
        switch (action) {
            case AddFile add -> note(add.path(), add.deletionVector(), keys);
            case RemoveFile remove -> note(remove.path(), remove.deletionVector(), keys);
            case ChangeFile change -> note(change.path(), null, keys);
            default -> {}
        }
    }

    private void note(String path, @Nullable DeletionVector vector, Set<String> keys) {
        keys.add(key(FilePaths.resolve(log.table(), path)));
        if (vector != null && DeletedRows.file(log.table(), vector) instanceof Location file) {
            keys.add(key(file));
        }
    }

    /// A path that seems to lie elsewhere may reach this folder by a link or another scheme, so its last name
    /// counts.
    private String key(Location file) {
        return folded(file.isWithin(log.table()) ? file.relativeTo(log.table()) : "/" + file.name());
    }

    private boolean isNeeded(FileStatus file) {
        return needed.contains(key(file.location())) || needed.contains(folded("/" + file.name()));
    }

    private boolean mayBeUncommitted(FileStatus file) {
        return file.modifiedMillis() > graceCutoff
                && (file.name().endsWith(".parquet") || file.name().endsWith(".bin"))
                && !named.contains(key(file.location()));
    }

    /// The disks of a Mac take names that differ in case or in Unicode form for the same.
    private static String folded(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
