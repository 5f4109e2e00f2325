package dev.vonk.delta.write;

import static dev.vonk.data.error.VonkException.analysis;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.VonkException;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.ActionJson;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.ChangeFile;
import dev.vonk.delta.action.CommitInfo;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.Protocol;
import dev.vonk.delta.action.RemoveFile;
import dev.vonk.delta.log.CheckpointWriter;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.LogCleanup;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.Feature;
import dev.vonk.delta.protocol.Protocols;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.Clustering;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.schema.SchemaRules;
import dev.vonk.delta.schema.Widening;
import dev.vonk.formats.file.DataFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// One change to a table: it reads a snapshot, notes what it read, and commits once. It belongs to one thread.
public final class Transaction {
    private final DeltaLog log;
    private final Snapshot snapshot;
    private final String id = UUID.randomUUID().toString();
    private final ReadSet reads = new ReadSet();
    private final List<Consumer<Snapshot>> hooks = new ArrayList<>();
    private Metadata metadata;
    private Protocol protocol;
    private Action.@Nullable Domain clustering;
    private boolean changesMetadata;
    private boolean mayHaveCommitted;

    /// Starts from the latest version, or from nothing where there is no table.
    public Transaction(DeltaLog log) {
        this.log = log;
        snapshot = log.update();
        metadata = snapshot.metadata();
        protocol = snapshot.protocol();
        Protocols.requireWritable(protocol, metadata, log.table());
        try {
            if (!log.commitFile(snapshot.version() + 1).canPutIfAbsent()) {
                throw VonkException.unsupported(
                        "writing Delta tables at " + log.table() + ", whose store cannot make a commit atomic,");
            }
        } catch (IOException e) {
            throw log.failure(e);
        }
    }

    public DeltaLog log() {
        return log;
    }

    /// The table as it was at the start. Looking at its files notes no read.
    public Snapshot snapshot() {
        return snapshot;
    }

    /// With this transaction's changes.
    public Metadata metadata() {
        return metadata;
    }

    public Protocol protocol() {
        return protocol;
    }

    /// The files that pass `filter`. A rival that removes one of them conflicts, and so may one that adds a file
    /// which passes.
    public List<AddFile> readFiles(Predicate<AddFile> filter) {
        reads.filters.add(filter);
        List<AddFile> files = snapshot.live().values().stream().filter(filter).toList();
        markRead(files);
        return files;
    }

    public List<AddFile> readAllFiles() {
        reads.wholeTable = true;
        return snapshot.files();
    }

    /// A rival that removes one of these files conflicts.
    public void markRead(Collection<AddFile> files) {
        files.forEach(file -> reads.files.add(FilePaths.key(log.table(), file.path())));
    }

    /// The last version that an application committed, if any.
    public OptionalLong readAppVersion(String appId) {
        reads.apps.add(appId);
        Action.AppVersion last = snapshot.appVersions().get(appId);
        return last == null ? OptionalLong.empty() : OptionalLong.of(last.version());
    }

    /// Checks new columns or properties, gives new fields their physical names, and raises the protocol as they
    /// need. Call it before writing files.
    public void updateMetadata(Metadata changed) {
        ColumnMapping from = ColumnMapping.of(metadata);
        ColumnMapping to = ColumnMapping.of(changed);
        if (snapshot.exists() && from != to && !(from == ColumnMapping.NONE && to == ColumnMapping.NAME)) {
            throw analysis(
                    "DELTA_UNSUPPORTED_COLUMN_MAPPING_MODE_CHANGE",
                    "A table's column mapping can only change from 'none' to 'name'. Write the rows to a new table.");
        }
        boolean widens = TableProperty.TYPE_WIDENING.of(changed);
        accept(
                widens ? changed.withSchema(Widening.noteChanges(metadata.schema(), changed.schema())) : changed,
                !snapshot.exists());
    }

    /// As [#updateMetadata], for a transaction that removes all the table's files.
    public void replaceMetadata(Metadata changed) {
        accept(changed, true);
    }

    /// Gives the table the columns of CLUSTER BY, or none. Call it once the table's columns are set.
    public void clusterBy(List<String> columns) {
        if (!columns.isEmpty() || Feature.CLUSTERING.isIn(protocol)) {
            clustering = Clustering.of(metadata, protocol, columns);
            addFeature(Feature.CLUSTERING);
        }
    }

    public void upgradeProtocol(int reader, int writer) {
        protocol = Protocols.withVersions(protocol, reader, writer);
    }

    public void addFeature(Feature feature) {
        protocol = Protocols.with(protocol, feature);
    }

    /// `hook` gets the table after the commit. The commit stands whatever happens there, so a failure is only
    /// logged.
    public void afterCommit(Consumer<Snapshot> hook) {
        hooks.add(hook);
    }

    /// Fails on a table that only takes appends.
    public void requireRemovable() {
        if (TableProperty.APPEND_ONLY.of(metadata)) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    "DELTA_CANNOT_MODIFY_APPEND_ONLY",
                    "The table at " + log.table() + " only takes appends. To change or remove rows, set "
                            + TableProperty.APPEND_ONLY.key() + " to false.");
        }
    }

    /// Whether the files that this transaction wrote must be left alone, even though [#commit] failed.
    public boolean mayHaveCommitted() {
        return mayHaveCommitted;
    }

    /// Makes the changes the table's next version, on disk. If rivals have committed since the start, it checks
    /// each for a conflict and takes the version after theirs.
    ///
    /// @param actions all but the metadata, the protocol and the commit's information
    /// @param userMetadata the user's own note in the history
    /// @return the table with this commit, and perhaps later ones
    public Snapshot commit(Operation operation, List<? extends Action> actions, @Nullable String userMetadata) {
        Protocols.requireWritable(protocol, metadata, log.table());
        List<Action> changes = new ArrayList<>(actions);
        if (changes.stream().anyMatch(action -> action instanceof RemoveFile remove && remove.dataChange())) {
            requireRemovable();
        }
        if (clustering != null) {
            changes.add(clustering);
        } else if (changesMetadata) {
            Clustering.following(snapshot, metadata, protocol).ifPresent(changes::add);
        }
        boolean upgrades = !protocol.equals(snapshot.protocol());
        if (upgrades || !snapshot.exists()) {
            changes.addFirst(protocol);
        }
        Conflicts.Isolation isolation = isolation(changes);
        Json info = new Json()
                .set("operation", operation.name())
                .set("operationParameters", operation.parameters())
                .set("readVersion", snapshot.exists() ? snapshot.version() : null)
                .set("isolationLevel", isolation.title)
                .set(
                        "isBlindAppend",
                        !reads.hasRows()
                                && changes.stream()
                                        .noneMatch(
                                                action -> action instanceof RemoveFile || action instanceof ChangeFile))
                .set("operationMetrics", new Json(new LinkedHashMap<>(operation.metrics())).asTexts())
                .set("userMetadata", userMetadata)
                .set("engineInfo", "Vonk")
                .set("txnId", id);
        long version = race(info, changes, new Conflicts(log.table(), reads, isolation, changes));
        if (upgrades && snapshot.exists()) {
            warn("The protocol of the Delta table at " + log.table() + " is now (" + protocol.minReaderVersion() + ", "
                    + protocol.minWriterVersion() + ") with " + Protocols.titles(protocol)
                    + ". This cannot be undone, and programs that lack any of these can no longer use the table.");
        }
        Snapshot after = log.update();
        if (version > 0 && version % TableProperty.CHECKPOINT_INTERVAL.of(metadata) == 0) {
            hooks.addFirst(this::checkpoint);
        }
        for (Consumer<Snapshot> hook : hooks) {
            try {
                hook.accept(after);
            } catch (VonkException e) {
                warn("The upkeep after the commit of " + after + " failed: " + e.getMessage());
            }
        }
        return after;
    }

    private void accept(Metadata changed, boolean isNew) {
        SchemaRules.check(changed, !isNew && !TableProperty.CHANGE_DATA_FEED.of(metadata));
        protocol = Protocols.serving(protocol, changed, isNew);
        Map<String, String> stored = new LinkedHashMap<>(changed.properties());
        stored.keySet().removeIf(Protocols::isRequest);
        List<String> partitionColumns = changed.partitionFields().stream()
                .map(changed.schema().names()::get)
                .toList();
        metadata = ColumnMapping.assign(
                snapshot.exists() ? metadata : null,
                changed.withProperties(stored).withPartitionColumns(partitionColumns));
        changesMetadata = true;
        Protocols.requireWritable(protocol, metadata, log.table());
    }

    private Conflicts.Isolation isolation(List<Action> changes) {
        if (!changesMetadata && !changesRows(changes)) {
            return Conflicts.Isolation.SNAPSHOT;
        }
        return changesMetadata || TableProperty.ISOLATION.of(metadata).equals(Conflicts.Isolation.SERIALIZABLE.title)
                ? Conflicts.Isolation.SERIALIZABLE
                : Conflicts.Isolation.WRITE_SERIALIZABLE;
    }

    private static boolean changesRows(List<Action> changes) {
        return changes.stream()
                .anyMatch(action -> (action instanceof AddFile add && add.dataChange())
                        || (action instanceof RemoveFile remove && remove.dataChange()));
    }

    /// Each lost round is a rival's commit, so all together make progress.
    private long race(Json info, List<Action> changes, Conflicts conflicts) {
        for (long checked = snapshot.version(); ; ) {
            Snapshot latest = log.update();
            if (latest.version() < checked
                    || (snapshot.exists()
                            && !latest.metadata()
                                    .id()
                                    .equals(snapshot.metadata().id()))) {
                throw Conflicts.conflict(
                        "DELTA_METADATA_CHANGED",
                        "A concurrent command dropped, moved or replaced the table at " + log.table());
            }
            while (checked < latest.version()) {
                List<Action> winner = log.actions(++checked);
                // A store that repeats a request can report our own file as a rival's.
                if (winner.stream()
                        .anyMatch(action -> action instanceof CommitInfo(Json json) && id.equals(json.get("txnId")))) {
                    return checked;
                }
                mayHaveCommitted = false;
                conflicts.check(checked, winner);
                Protocols.requireWritable(latest.protocol(), latest.metadata(), log.table());
            }
            byte[] content = content(info, changes, checked + 1);
            try {
                mayHaveCommitted = true;
                if (log.commitFile(checked + 1).putIfAbsent(content)) {
                    return checked + 1;
                } else if (log.update().version() <= checked) {
                    throw new IOException("the name is taken by something that is no commit");
                }
            } catch (IOException e) {
                throw VonkException.execution(
                        "DELTA_CANNOT_CREATE_LOG_PATH",
                        "Writing " + log.commitFile(checked + 1) + " failed: " + e
                                + ". The table's history tells whether the commit was made.",
                        e);
            }
        }
    }

    private byte[] content(Json info, List<Action> changes, long version) {
        long now = System.currentTimeMillis();
        Metadata stored = metadata;
        if (TableProperty.IN_COMMIT_TIMESTAMPS.of(metadata)) {
            now = Math.max(now, version == 0 ? 0 : previousTime(version) + 1);
            info.set("inCommitTimestamp", now);
            if (version > 0 && !TableProperty.IN_COMMIT_TIMESTAMPS.of(snapshot.metadata())) {
                stored = metadata.withProperty(TableProperty.TIMESTAMPS_SINCE_VERSION.key(), String.valueOf(version))
                        .withProperty(TableProperty.TIMESTAMPS_SINCE_TIME.key(), String.valueOf(now));
            }
        }
        List<Action> lines = new ArrayList<>(List.of(new CommitInfo(info.set("timestamp", now))));
        if (changesMetadata || !snapshot.exists()) {
            lines.add(stored);
        }
        lines.addAll(changes);
        return lines.stream()
                .map(action -> ActionJson.write(action) + "\n")
                .collect(joining())
                .getBytes(UTF_8);
    }

    private long previousTime(long version) {
        return log.commitInfo(version - 1)
                .map(CommitInfo::inCommitTimestamp)
                .orElseGet(() -> DataFile.at(log.commitFile(version - 1)).modifiedMillis());
    }

    private void checkpoint(Snapshot after) {
        try {
            Protocols.requireWritable(after.protocol(), after.metadata(), log.table());
            CheckpointWriter.write(log, after);
            LogCleanup.run(log, after.metadata());
        } catch (IOException e) {
            throw log.failure(e);
        }
    }

    private static void warn(String message) {
        System.getLogger(Transaction.class.getName()).log(System.Logger.Level.WARNING, message);
    }
}
