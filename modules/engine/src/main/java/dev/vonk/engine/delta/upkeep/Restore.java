package dev.vonk.engine.delta.upkeep;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.stream.Collectors.toSet;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.CommitTimes;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.LogListing;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.scan.DeletedRows;
import dev.vonk.delta.schema.Clustering;
import dev.vonk.delta.write.Operation;
import dev.vonk.delta.write.Transaction;
import dev.vonk.engine.command.Answers;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.FileTotals;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Upkeep;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/// Makes an earlier version's files, columns and properties those of a new version. The protocol stays as it is.
record Restore(TableChange change) {
    Relation to(Upkeep.Moment moment) {
        Transaction transaction = change.transaction();
        DeltaLog log = transaction.log();
        Instant time = moment instanceof Upkeep.Moment.Time(Expr when)
                ? DeltaTables.instant(when, change.context().catalog())
                : null;
        long version = time == null ? present(((Upkeep.Moment.Version) moment).number()) : versionAt(time);
        Snapshot old = log.snapshotAt(version);
        List<AddFile> removed = except(transaction.readAllFiles(), old.files());
        List<AddFile> restored = except(old.files(), transaction.readAllFiles());
        requirePresent(restored, old);
        transaction.replaceMetadata(metadata(old.metadata()));
        transaction.clusterBy(Clustering.names(old));

        Operation operation = Operation.named("RESTORE")
                .with("version", time == null ? version : null)
                .with("timestamp", time == null ? null : time.toString())
                .withMetric("tableSizeAfterRestore", FileTotals.bytes(old.files()))
                .withMetric("numOfFilesAfterRestore", old.live().size())
                .withMetric("numRemovedFiles", removed.size())
                .withMetric("numRestoredFiles", restored.size())
                .withMetric("removedFilesSize", FileTotals.bytes(removed))
                .withMetric("restoredFilesSize", FileTotals.bytes(restored));
        var _ = change.commit(
                operation,
                Stream.<Action>concat(
                                removed.stream().map(file -> file.remove(true)),
                                restored.stream().map(file -> file.withDataChange(true)))
                        .toList());
        return Answers.table(
                operation.metrics().keySet().stream()
                        .map(name -> new Field(
                                name.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT), SimpleType.LONG, true))
                        .toList(),
                Stream.of(Answers.row(operation.metrics().values().toArray())));
    }

    private long present(long version) {
        LogListing listing = change.transaction().log().list();
        if (version < listing.earliest() || version > listing.latest()) {
            throw analysis(
                    "DELTA_CANNOT_RESTORE_TABLE_VERSION",
                    "The table has the versions " + listing.earliest() + " to " + listing.latest() + ", and not "
                            + version + ".");
        }
        return version;
    }

    private long versionAt(Instant time) {
        CommitTimes times = new CommitTimes(change.transaction().log());
        long version = times.lastBy(time.toEpochMilli());
        if (version < times.versions().getFirst()) {
            throw analysis(
                    "DELTA_CANNOT_RESTORE_TIMESTAMP_EARLIER",
                    time + " is before the table's first version, which is from "
                            + Instant.ofEpochMilli(times.of(times.versions().getFirst())) + ".");
        } else if (version == times.versions().getLast() && times.of(version) < time.toEpochMilli()) {
            throw analysis(
                    "DELTA_CANNOT_RESTORE_TIMESTAMP_GREATER",
                    time + " is after the table's last version, which is from "
                            + Instant.ofEpochMilli(times.of(version)) + ".");
        }
        return version;
    }

    /// `old`, with the lasting properties that the table has now.
    Metadata metadata(Metadata old) {
        Metadata restored = old;
        for (TableProperty<?> kept : DeltaTables.LASTING_PROPERTIES) {
            restored = restored.withProperty(
                    kept.key(), change.metadata().properties().get(kept.key()));
        }
        return restored;
    }

    List<AddFile> except(List<AddFile> files, List<AddFile> others) {
        Set<String> identities = others.stream().map(this::identity).collect(toSet());
        return files.stream()
                .filter(file -> !identities.contains(identity(file)))
                .toList();
    }

    private String identity(AddFile file) {
        return FilePaths.key(change.transaction().log().table(), file.path()) + "\n"
                + DeletionVector.id(file.deletionVector());
    }

    private static void requirePresent(List<AddFile> files, Snapshot old) {
        List<Location> needed = new ArrayList<>();
        for (AddFile file : files) {
            needed.add(old.resolve(file.path()));
            if (file.deletionVector() instanceof DeletionVector vector
                    && DeletedRows.file(old.table(), vector) instanceof Location location) {
                needed.add(location);
            }
        }
        try {
            Parallel.forEach(old.table().isLocal(), needed, location -> {
                if (location.status() == null) {
                    throw new VonkException(
                            VonkException.Kind.ILLEGAL_ARGUMENT,
                            "DELTA_RESTORE_MISSING_FILES",
                            "Version " + old.version() + " cannot be restored: " + location
                                    + " is gone, perhaps by VACUUM.");
                }
            });
        } catch (IOException e) {
            throw DeltaLog.at(old.table()).failure(e);
        }
    }
}
