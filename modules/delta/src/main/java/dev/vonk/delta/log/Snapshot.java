package dev.vonk.delta.log;

import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.Protocol;
import dev.vonk.delta.action.RemoveFile;
import dev.vonk.delta.protocol.Protocols;
import dev.vonk.formats.storage.Location;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/// A table as one version left it. Nobody changes its maps.
///
/// @param table the table's folder
/// @param live the table's files in the order in which they were added, by [FilePaths#key]
/// @param removed the tombstones, by path and deletion vector
public record Snapshot(
        Location table,
        long version,
        Protocol protocol,
        Metadata metadata,
        Map<String, AddFile> live,
        Map<String, RemoveFile> removed,
        Map<String, Action.AppVersion> appVersions,
        Map<String, Action.Domain> domains) {
    /// Where there is no table yet.
    public static Snapshot none(Location table) {
        return new Snapshot(table, -1, Protocols.INITIAL, Metadata.blank(), Map.of(), Map.of(), Map.of(), Map.of());
    }

    public boolean exists() {
        return version >= 0;
    }

    public List<AddFile> files() {
        return List.copyOf(live.values());
    }

    /// Removed files that older versions may still need. The next checkpoint drops those past the table's
    /// retention.
    public Collection<RemoveFile> tombstones() {
        return removed.values();
    }

    /// Where a file is that the log names.
    public Location resolve(String path) {
        return FilePaths.resolve(table, path);
    }

    @Override
    public String toString() {
        return table + " at version " + version;
    }
}
