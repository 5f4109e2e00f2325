package dev.vonk.formats.file;

import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/// Looks into folders so that a commit, of any process, is seen whole or not at all.
final class FolderTree {
    /// How often commits may spoil a look before the reader gives up.
    private static final int TRIES = 100;

    interface Look<T> {
        T take() throws IOException;
    }

    interface Lister {
        List<FileStatus> list(Location folder) throws IOException;
    }

    private final Lister lister;

    FolderTree(Lister lister) {
        this.lister = lister;
    }

    /// For a look at all of `root`, which an object store lists in far fewer calls than it has folders.
    static FolderTree whole(Location root, Lister otherwise) throws IOException {
        List<FileStatus> files = root.storage().listAllFiles(root);
        if (files == null) {
            return new FolderTree(otherwise);
        }
        Map<Location, SortedMap<String, FileStatus>> folders = new HashMap<>();
        for (FileStatus file : files) {
            for (FileStatus at = file; !at.location().equals(root); ) {
                Location parent = at.location().parent();
                if (folders.computeIfAbsent(parent, _ -> new TreeMap<>()).putIfAbsent(at.name(), at) != null) {
                    break;
                }
                at = new FileStatus(parent, true, 0, 0, "");
            }
        }
        return new FolderTree(folder -> folder.isWithin(root)
                ? List.copyOf(folders.getOrDefault(folder, Collections.emptySortedMap())
                        .values())
                : otherwise.list(folder));
    }

    /// Takes a look that no commit in `folder` overlaps, nor one in a table that `folder` is a partition of.
    static <T> T steadily(Location folder, Look<T> look) throws IOException {
        return folder.name().contains("=")
                ? between(folder, () -> steadily(folder.parent(), look))
                : between(folder, look);
    }

    /// What a folder holds besides unfinished writes. Nothing, if there is no such folder.
    static List<FileStatus> children(Location folder) throws IOException {
        return new FolderTree(Location::list).settledChildren(folder);
    }

    /// The files that Spark would read, sorted by name, at any depth if `deep`.
    List<FileStatus> files(Location folder, boolean deep) throws IOException {
        // A write to one partition commits in that folder. Remotely, the check would cost more than the listing.
        return folder.isLocal() ? between(folder, () -> walk(folder, deep)) : walk(folder, deep);
    }

    private List<FileStatus> walk(Location folder, boolean deep) throws IOException {
        List<FileStatus> children = settledChildren(folder).stream()
                .filter(child -> !Locations.isHidden(child.name()) && (deep || !child.isFolder()))
                .toList();
        List<FileStatus> folders =
                children.stream().filter(FileStatus::isFolder).toList();
        Iterator<List<FileStatus>> below = Parallel.map(
                        folder.isLocal(), folders, child -> files(child.location(), true))
                .iterator();
        List<FileStatus> files = new ArrayList<>();
        for (FileStatus child : children) {
            if (child.isFolder()) {
                files.addAll(below.next());
            } else {
                files.add(child);
            }
        }
        return files;
    }

    private List<FileStatus> settledChildren(Location folder) throws IOException {
        try {
            List<FileStatus> children = lister.list(folder);
            if (children.stream().anyMatch(child -> child.name().equals(Staging.COMMIT))) {
                return between(folder, () -> Staging.published(folder));
            }
            return children.stream()
                    .filter(child -> !Staging.isOurs(child.name()))
                    .toList();
        } catch (NoSuchFileException | NotDirectoryException _) {
            return List.of();
        }
    }

    private static <T> T between(Location folder, Look<T> look) throws IOException {
        for (int i = 0; i < TRIES; i++) {
            FileStatus before;
            try {
                before = folder.child(Staging.SUCCESS).status();
            } catch (AccessDeniedException _) {
                return look.take(); // A store's rules may open a path and not the folder above it.
            }
            Staging.settle(folder);
            T seen = look.take();
            if (folder.child(Staging.COMMIT).status() == null
                    && Objects.equals(before, folder.child(Staging.SUCCESS).status())) {
                return seen;
            }
        }
        throw new IOException("it is written to faster than it can be listed");
    }
}
