package dev.vonk.delta.log;

import static java.util.Objects.requireNonNull;

import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.formats.storage.FileStatus;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.TreeSet;

/// Deletes the log's files that are past the table's retention, and that no version within it needs.
public final class LogCleanup {
    private LogCleanup() {}

    public static void run(DeltaLog log, Metadata metadata) throws IOException {
        if (!TableProperty.LOG_CLEANUP.of(metadata)) {
            return;
        }
        long cutoff = Instant.now()
                .minus(TableProperty.LOG_RETENTION.of(metadata))
                .truncatedTo(ChronoUnit.DAYS)
                .toEpochMilli();
        // Most tables are young, which one look can tell.
        if (log.commitFile(0).status() instanceof FileStatus first && first.modifiedMillis() > cutoff) {
            return;
        }
        LogListing listing = log.list();
        long keptFrom = -1;
        for (long checkpoint : listing.checkpoints().keySet()) {
            FileStatus commit = log.commitFile(checkpoint).status();
            if (commit != null && commit.modifiedMillis() > cutoff) {
                break;
            } else if (commit != null) {
                keptFrom = checkpoint;
            }
        }
        if (keptFrom < 0 || listing.firstCommit() >= keptFrom) {
            return;
        }
        // The commits are all that could stand in for this checkpoint, so it must be whole.
        CheckpointReader.read(log.folder(), requireNonNull(listing.checkpoints().get(keptFrom)), _ -> {});
        for (String name : new TreeSet<>(listing.names())) {
            long version = LogListing.version(name);
            if (version >= 0 && version < keptFrom) {
                log.folder().child(name).delete();
            }
        }
    }
}
