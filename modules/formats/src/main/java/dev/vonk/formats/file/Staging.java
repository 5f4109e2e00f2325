package dev.vonk.formats.file;

import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/// A hidden folder inside a write's destination, where its files wait until they are all complete.
///
/// Publishing them takes many renames, and a process can be killed between any two. So a commit first takes the name
/// [#COMMIT], which only one can hold, and leaves there what it means to do. Whoever finds that name finishes the job,
/// or waits for its owner to. The last step replaces [#SUCCESS], which tells a reader that it must list again.
sealed interface Staging permits LocalStaging, RemoteStaging {
    String PREFIX = ".vonk-staging-";
    String COMMIT = ".vonk-commit";
    String SUCCESS = "_SUCCESS";

    /// Also clears away what killed writes left in `destination`.
    static Staging begin(Location destination, String id) throws IOException {
        return destination.isLocal()
                ? LocalStaging.begin(destination.localPath(), id)
                : RemoteStaging.begin(destination, id);
    }

    /// Returns once any commit that has begun in `destination` has ended.
    static void settle(Location destination) throws IOException {
        if (destination.isLocal()) {
            LocalStaging.settle(destination.localPath());
        } else {
            RemoteStaging.settle(destination);
        }
    }

    static boolean isOurs(String name) {
        return name.startsWith(PREFIX) || name.equals(COMMIT) || name.startsWith(Location.DRAFT);
    }

    /// What `destination` holds now, besides writes.
    static List<FileStatus> published(Location destination) throws IOException {
        return destination.list().stream()
                .filter(child -> !isOurs(child.name()))
                .toList();
    }

    /// Where tasks write, in the layout that the destination is to have.
    Location files();

    /// Publishes the files. Returns false, with nothing changed, if `mode` wants a vacant folder and it is not.
    ///
    /// @param counts tells by its relative path whether a file is to be published
    boolean commit(WriteMode mode, Predicate<String> counts) throws IOException;

    /// Removes the staging, unless it holds a commit that has yet to be finished.
    void discard();
}
