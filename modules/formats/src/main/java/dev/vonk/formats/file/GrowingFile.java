package dev.vonk.formats.file;

import dev.vonk.formats.storage.LocalStorage;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/// A local file that goes to disk while more of it is encoded, so that the last sync has little to wait for.
final class GrowingFile {
    private static final int ROWS_BETWEEN_LOOKS = 1 << 14;
    private static final long BYTES_BETWEEN_SYNCS = 8 << 20;

    private final Path path;
    private int rowsSinceLook;
    private long syncedBytes;
    private @Nullable FutureTask<?> syncing;

    GrowingFile(Path path) {
        this.path = path;
    }

    Path path() {
        return path;
    }

    void grewBy(int rows) throws IOException {
        rowsSinceLook += rows;
        if (rowsSinceLook < ROWS_BETWEEN_LOOKS || (syncing != null && !syncing.isDone())) {
            return;
        }
        rowsSinceLook = 0;
        long bytes = path.toFile().length();
        if (bytes - syncedBytes >= BYTES_BETWEEN_SYNCS) {
            awaitEarlierSync();
            syncedBytes = bytes;
            syncing = new FutureTask<>(() -> {
                LocalStorage.sync(path);
                return path;
            });
            Thread.ofPlatform().daemon().name("vonk-sync").start(syncing);
        }
    }

    /// Waits until all of the file is on disk.
    void sync() throws IOException {
        awaitEarlierSync();
        LocalStorage.sync(path);
    }

    /// The system reports a lost write to one sync only, so no sync's outcome may be dropped.
    private void awaitEarlierSync() throws IOException {
        try {
            if (syncing != null) {
                syncing.get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
