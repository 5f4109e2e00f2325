package dev.vonk.engine.delta.upkeep;

import dev.vonk.data.error.VonkException;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.Protocols;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.upkeep.UnusedFiles;
import dev.vonk.delta.write.Operation;
import dev.vonk.engine.command.Answers;
import dev.vonk.engine.command.CommandContext;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Upkeep;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Deletes the files that no version within the retention needs.
record Vacuum(DeltaLog log, CommandContext context) {
    /// Keeps a RESTORE in this process from bringing back a file between the last look at the log and its
    /// deletion.
    static final Object DELETING = new Object();

    private static final int FILES_AT_ONCE = 256;
    private static final int MOST_FILES_SHOWN = 1000;

    Relation run(Upkeep.Vacuum asked) {
        Snapshot snapshot = log.snapshot();
        // A feature that Vonk lacks may keep files of which it knows nothing.
        Protocols.requireWritable(snapshot.protocol(), snapshot.metadata(), log.table());
        FileOptions options = new FileOptions(Map.of(), context.settings());
        boolean guarded = options.flag(true, TableChange.SETTING + "retentionDurationCheck.enabled");
        Duration usual = TableProperty.FILE_RETENTION.of(snapshot.metadata());
        Double hours = asked.retainedHours();
        if (hours != null && !(hours >= 0)) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "DELTA_VACUUM_RETENTION_PERIOD_NEGATIVE",
                    "VACUUM cannot retain " + hours + " hours.");
        }
        Duration retention = hours == null
                ? usual
                : Duration.ofMillis((long) (hours * Duration.ofHours(1).toMillis()));
        if (guarded && retention.compareTo(usual) < 0) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT",
                    "The table keeps removed files for " + usual.toHours()
                            + " hours, and running queries and time travel may need them. To retain less, lower "
                            + TableProperty.FILE_RETENTION.key() + ", or set " + TableChange.SETTING
                            + "retentionDurationCheck.enabled to false.");
        }
        try {
            UnusedFiles unused = new UnusedFiles(log, retention);
            List<FileStatus> files = unused.files(asked.lite());
            if (asked.dryRun()) {
                return paths(Stream.concat(files.stream().map(FileStatus::location), unused.emptyFolders().stream())
                        .limit(MOST_FILES_SHOWN));
            }
            record(Operation.named("VACUUM START")
                    .with("retentionCheckEnabled", guarded)
                    .with("defaultRetentionMillis", usual.toMillis())
                    .with("specifiedRetentionMillis", hours == null ? null : retention.toMillis())
                    .withMetric("numFilesToDelete", files.size())
                    .withMetric(
                            "sizeOfDataToDelete",
                            files.stream().mapToLong(FileStatus::size).sum()));
            int deleted = delete(files, unused);
            record(Operation.named("VACUUM END")
                    .with("status", "COMPLETED")
                    .withMetric("numDeletedFiles", deleted)
                    .withMetric("numVacuumedDirectories", unused.foldersListed()));
            return paths(Stream.of(log.table()));
        } catch (IOException e) {
            throw log.failure(e);
        } finally {
            context.filesChanged();
        }
    }

    private int delete(List<FileStatus> files, UnusedFiles unused) throws IOException {
        int deleted = 0;
        for (int from = 0; from < files.size(); from += FILES_AT_ONCE) {
            context.checkCancelled();
            synchronized (DELETING) {
                List<FileStatus> some =
                        unused.stillUnused(files.subList(from, Math.min(files.size(), from + FILES_AT_ONCE)));
                Parallel.forEach(log.table().isLocal(), some, file -> {
                    file.location().delete();
                    if (file.location().isLocal()) {
                        // Spark leaves a checksum beside each local file.
                        file.location()
                                .parent()
                                .child("." + file.name() + ".crc")
                                .delete();
                    }
                });
                deleted += some.size();
            }
        }
        for (Location folder : unused.emptyFolders()) {
            folder.deleteIfEmpty();
        }
        return deleted;
    }

    private void record(Operation operation) {
        if (new FileOptions(Map.of(), context.settings()).flag(true, TableChange.SETTING + "vacuum.logging.enabled")) {
            try (TableChange change = TableChange.of(log, Map.of(), context)) {
                var _ = change.commit(operation, List.of());
            }
        }
    }

    private static Relation paths(Stream<Location> locations) {
        return Answers.table(
                List.of(Answers.optionalText("path")), locations.map(each -> Answers.row(each.qualified())));
    }
}
