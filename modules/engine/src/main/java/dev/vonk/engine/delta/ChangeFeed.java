package dev.vonk.engine.delta;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.ChangeFile;
import dev.vonk.delta.action.CommitInfo;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.FileStatistics;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.RemoveFile;
import dev.vonk.delta.log.CommitTimes;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.scan.ChangeScan;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.write.DataTarget;
import dev.vonk.delta.write.MarkedRows;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.Schemas;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.Expr;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads the change data feed. A commit's changes are in its change files if it has any, and are otherwise the rows
/// that its files brought and took away.
final class ChangeFeed {
    private static final String PAST_THE_END = "spark.databricks.delta.changeDataFeed.timestampOutOfRange.enabled";

    private final DeltaLog log;
    private final FileOptions options;
    private final SessionCatalog catalog;
    private final Snapshot latest;
    private final CommitTimes times;
    private final List<ChangeScan.Part> parts = new ArrayList<>();

    /// Says which columns to read.
    private Metadata columns;

    ChangeFeed(DeltaLog log, FileOptions options, SessionCatalog catalog) {
        this.log = log;
        this.options = options;
        this.catalog = catalog;
        latest = log.snapshot();
        times = new CommitTimes(log);
        columns = latest.metadata();
    }

    Table open() {
        if (options.get("versionAsOf", "timestampAsOf").isPresent()) {
            throw analysis(
                    "DELTA_UNSUPPORTED_TIME_TRAVEL_MULTIPLE_FORMATS",
                    "The change data feed takes a start and an end, and no version to travel to.");
        }
        long start = boundary("starting")
                .orElseThrow(() -> analysis(
                        "DELTA_NO_START_FOR_CDC_READ",
                        "To read the change data feed, give startingVersion or startingTimestamp."));
        Optional<Long> given = boundary("ending");
        long end = Math.min(latest.version(), given.orElse(latest.version()));
        if (given.isPresent() && given.get() < start) {
            throw illegal(
                    "DELTA_INVALID_CDC_RANGE",
                    "The changes start at version " + start + ", after their end at " + given.get() + ".");
        } else if (start > end && !options.flag(false, PAST_THE_END)) {
            throw illegal(
                    "DELTA_CDC_START_VERSION_AFTER_LATEST",
                    "The changes start at version " + start + ", and the table's last is " + end + ".");
        }
        if (ColumnMapping.of(columns) != ColumnMapping.NONE) {
            columns = log.snapshotAt(end).metadata();
        }
        for (long version = start; version <= end; version++) {
            List<Action> actions = log.actions(version);
            if (version == start) {
                requireReadable(
                        log.snapshotAt(start).metadata(), start, "DELTA_CHANGE_DATA_FEED_INCOMPATIBLE_DATA_SCHEMA");
            }
            for (Metadata changed : all(actions, Metadata.class)) {
                requireReadable(changed, version, "DELTA_CHANGE_DATA_FEED_INCOMPATIBLE_SCHEMA_CHANGE");
            }
            add(version, actions);
        }
        StructType schema = with(
                scan(columns, List.of()).schema(),
                DataTarget.CHANGE_TYPE,
                new Field("_commit_version", SimpleType.LONG, true),
                new Field("_commit_timestamp", SimpleType.TIMESTAMP, true));
        return new ChangeScan(
                "changes " + start + " to " + end + " of delta " + log.table(),
                Schemas.nullable(schema),
                List.copyOf(parts));
    }

    /// The first version at or after a starting time, and the last at or before an ending one.
    private Optional<Long> boundary(String side) {
        Optional<FileOptions.Choice> version = options.get(side + "Version");
        Optional<FileOptions.Choice> time = options.get(side + "Timestamp");
        if (version.isPresent() && time.isPresent()) {
            throw analysis(
                    "DELTA_MULTIPLE_CDC_BOUNDARY", "Give " + side + "Version or " + side + "Timestamp, not both.");
        } else if (time.isEmpty()) {
            if (version.isPresent() && version.get().number() < 0) {
                throw illegal("DELTA_VERSION_INVALID", "Versions are counted from 0.");
            }
            return version.map(FileOptions.Choice::number);
        }
        Instant instant = DeltaTables.instant(
                new Expr.Literal(StringType.STRING, Bytes.of(time.get().value())), catalog);
        if (instant.toEpochMilli() > times.of(latest.version()) && options.flag(false, PAST_THE_END)) {
            return Optional.of(latest.version() + 1);
        } else if (side.equals("ending") || instant.toEpochMilli() > times.of(latest.version())) {
            return Optional.of(times.versionAt(instant));
        }
        return Optional.of(times.lastBy(instant.toEpochMilli() - 1) + 1);
    }

    private void requireReadable(Metadata then, long version, String condition) {
        if (!TableProperty.CHANGE_DATA_FEED.of(then)) {
            throw analysis(
                    "DELTA_MISSING_CHANGE_DATA",
                    "Version " + version + " of " + log.table()
                            + " did not record its changes. Start at a version from which "
                            + TableProperty.CHANGE_DATA_FEED.key() + " is true.");
        } else if (!DeltaSource.onlyGrew(then.withSchema(Schemas.nullable(then.schema())), columns, true)
                || !keepsNames(then)) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    condition,
                    "Columns of " + log.table() + " were renamed, dropped or given another type after version "
                            + version + ". Read the changes from after that.");
        }
    }

    private boolean keepsNames(Metadata then) {
        return then.schema().names().stream().allMatch(name -> columns.position(name) >= 0);
    }

    private void add(long version, List<Action> actions) {
        List<AddFile> changeFiles = all(actions, ChangeFile.class).stream()
                .map(file -> file(file.path(), file.partitionValues(), file.size(), null))
                .toList();
        if (!changeFiles.isEmpty()) {
            parts.add(new ChangeScan.Part(
                    scan(columns.withSchema(with(columns.schema(), DataTarget.CHANGE_TYPE)), changeFiles),
                    List.of(version, times.of(version) * 1000)));
            return;
        } else if (all(actions, CommitInfo.class).stream().anyMatch(ChangeFeed::isMergeOfNothing)) {
            return;
        }
        Map<String, AddFile> removed = new LinkedHashMap<>();
        for (RemoveFile remove : all(actions, RemoveFile.class)) {
            if (remove.dataChange()) {
                removed.put(FilePaths.key(log.table(), remove.path()), asItWas(remove, version));
            }
        }
        List<AddFile> deletions = new ArrayList<>();
        List<AddFile> insertions = new ArrayList<>();
        for (AddFile added :
                all(actions, AddFile.class).stream().filter(AddFile::dataChange).toList()) {
            AddFile before = removed.remove(FilePaths.key(log.table(), added.path()));
            if (before == null) {
                insertions.add(added);
            } else {
                deletions.addAll(MarkedRows.lost(log.table(), before, added).marked());
                insertions.addAll(MarkedRows.lost(log.table(), added, before).marked());
            }
        }
        deletions.addAll(removed.values());
        addLabelled(deletions, "delete", version);
        addLabelled(insertions, "insert", version);
    }

    private void addLabelled(List<AddFile> files, String changeType, long version) {
        if (!files.isEmpty()) {
            parts.add(new ChangeScan.Part(
                    scan(columns, files), List.of(Bytes.of(changeType), version, times.of(version) * 1000)));
        }
    }

    /// Spark may rewrite files for a MERGE in which no clause took a row, and then has no change file to write.
    private static boolean isMergeOfNothing(CommitInfo info) {
        Map<String, String> metrics = info.json().object("operationMetrics").asTexts();
        return "MERGE".equals(info.json().optionalText("operation"))
                && Stream.of("Inserted", "Updated", "Deleted")
                        .allMatch(kind -> "0".equals(metrics.get("numTargetRows" + kind)));
    }

    private AddFile asItWas(RemoveFile remove, long version) {
        Map<String, String> partition = remove.partitionValues();
        if (partition != null && remove.size() >= 0) {
            return file(remove.path(), partition, remove.size(), remove.deletionVector());
        }
        AddFile added = log.snapshotAt(version - 1).live().get(FilePaths.key(log.table(), remove.path()));
        if (added == null) {
            throw analysis(
                    "DELTA_REMOVE_FILE_CDC_MISSING_EXTENDED_METADATA",
                    "Version " + version + " removes " + remove.path() + ", which the table did not have.");
        }
        return added;
    }

    private static AddFile file(
            String path, Map<String, String> partition, long size, @Nullable DeletionVector vector) {
        return new AddFile(path, partition, size, 0, true, new FileStatistics(null), vector, Map.of(), null);
    }

    private DeltaScan scan(Metadata metadata, List<AddFile> files) {
        return new DeltaScan(log.table(), metadata, files, false, catalog.settings());
    }

    private static StructType with(StructType struct, Field... more) {
        return new StructType(
                Stream.concat(struct.fields().stream(), Stream.of(more)).toList());
    }

    private static <T> List<T> all(List<Action> actions, Class<T> kind) {
        return actions.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private static VonkException illegal(String condition, String reason) {
        return new VonkException(VonkException.Kind.ILLEGAL_ARGUMENT, condition, reason);
    }
}
