package dev.vonk.delta.log;

import static dev.vonk.data.error.VonkException.analysis;

import dev.vonk.data.error.VonkException;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.ChangeFile;
import dev.vonk.delta.action.CommitInfo;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.Protocol;
import dev.vonk.delta.action.RemoveFile;
import dev.vonk.delta.protocol.Protocols;
import dev.vonk.formats.storage.Location;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Applies actions to a snapshot, oldest first.
final class Replay {
    private final Location table;
    private @Nullable Protocol protocol;
    private @Nullable Metadata metadata;
    private final Map<String, AddFile> live;
    private final Map<String, RemoveFile> removed;
    private final Map<String, Action.AppVersion> appVersions;
    private final Map<String, Action.Domain> domains;

    Replay(Snapshot start) {
        table = start.table();
        protocol = start.exists() ? start.protocol() : null;
        metadata = start.exists() ? start.metadata() : null;
        live = new LinkedHashMap<>(start.live());
        removed = new HashMap<>(start.removed());
        appVersions = new HashMap<>(start.appVersions());
        domains = new HashMap<>(start.domains());
    }

    void apply(Action action) {
        switch (action) {
            case AddFile add -> {
                String key = FilePaths.key(table, add.path());
                live.put(key, add);
                if (!removed.isEmpty()) {
                    removed.remove(key + DeletionVector.id(add.deletionVector()));
                }
            }
            case RemoveFile remove -> {
                // A commit that gives a file a new deletion vector removes it with the old one, before or after.
                String key = FilePaths.key(table, remove.path());
                String vector = DeletionVector.id(remove.deletionVector());
                live.computeIfPresent(
                        key, (_, add) -> DeletionVector.id(add.deletionVector()).equals(vector) ? null : add);
                removed.put(key + vector, remove);
            }
            case Protocol changed -> protocol = changed;
            case Metadata changed -> metadata = changed;
            case Action.AppVersion app -> appVersions.put(app.appId(), app);
            case Action.Domain domain -> domains.compute(domain.name(), (_, _) -> domain.removed() ? null : domain);
            case ChangeFile _, CommitInfo _, Action.Sidecar _ -> {}
        }
    }

    Snapshot finish(long version) {
        if (protocol == null || metadata == null) {
            throw VonkException.execution(
                    "DELTA_STATE_RECOVER_ERROR",
                    "The log of the Delta table at " + table + " has no " + (protocol == null ? "protocol" : "metadata")
                            + " at version " + version + ".",
                    null);
        }
        Protocols.requireReadable(protocol, table);
        if (metadata.partitionFields().contains(-1)) {
            throw analysis(
                    "DELTA_PARTITION_COLUMN_NOT_FOUND",
                    "The Delta table at " + table + " is partitioned by " + metadata.partitionColumns()
                            + ", which its schema lacks.");
        }
        return new Snapshot(table, version, protocol, metadata, live, removed, appVersions, domains);
    }
}
