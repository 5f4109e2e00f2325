package dev.vonk.engine.delta.upkeep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.engine.command.Answers;
import dev.vonk.formats.file.PartitionText;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.syntax.Relation;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// `GENERATE symlink_format_manifest`: a list of each partition's files, for engines that do not read the log.
final class Manifests {
    private static final String MODE = "symlink_format_manifest";
    private static final String FILE = "manifest";

    private Manifests() {}

    static Relation generate(Snapshot snapshot, String mode, Settings settings) {
        if (!mode.equalsIgnoreCase(MODE)) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "DELTA_MODE_NOT_SUPPORTED",
                    "GENERATE has the one mode " + MODE + ", and not " + mode + ".");
        } else if (ColumnMapping.of(snapshot.metadata()) != ColumnMapping.NONE) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    "DELTA_UNSUPPORTED_MANIFEST_GENERATION_WITH_COLUMN_MAPPING",
                    "A manifest cannot tell its readers how the table maps its columns.");
        } else if (snapshot.files().stream().anyMatch(file -> file.deletionVector() != null)) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    "DELTA_UNSUPPORTED_GENERATE_WITH_DELETION_VECTORS",
                    "A manifest's readers would see deleted rows. Run REORG TABLE ... APPLY (PURGE) first.");
        }
        Location root = snapshot.table().child("_" + MODE);
        DeltaScan table = DeltaScan.of(snapshot, settings);
        List<Field> columns = snapshot.metadata().partitionFields().stream()
                .map(table.schema().fields()::get)
                .toList();
        Map<Location, StringBuilder> manifests =
                new HashMap<>(columns.isEmpty() ? Map.of(root.child(FILE), new StringBuilder()) : Map.of());
        for (AddFile file : table.files()) {
            Location folder = root;
            for (int i = 0; i < columns.size(); i++) {
                folder = folder.child(PartitionText.folderName(
                        columns.get(i), table.partition(file).get(i), settings.get(Setting.TIME_ZONE)));
            }
            manifests
                    .computeIfAbsent(folder.child(FILE), _ -> new StringBuilder())
                    .append(snapshot.resolve(file.path()).qualified())
                    .append('\n');
        }
        try {
            for (Map.Entry<Location, StringBuilder> manifest : manifests.entrySet()) {
                manifest.getKey().put(manifest.getValue().toString().getBytes(UTF_8));
            }
            removeOthers(root, manifests.keySet());
        } catch (IOException e) {
            throw DeltaLog.at(snapshot.table()).failure(e);
        }
        return Answers.NO_ROWS;
    }

    /// The manifests of partitions that are gone, and the checksums that Spark left for earlier ones.
    private static void removeOthers(Location folder, Set<Location> current) throws IOException {
        for (FileStatus child : TableFolders.children(folder)) {
            if (child.isFolder() && child.name().contains("=")) {
                removeOthers(child.location(), current);
                child.location().deleteIfEmpty();
            } else if (Set.of(FILE, "." + FILE + ".crc").contains(child.name())
                    && !current.contains(child.location())) {
                child.location().delete();
            }
        }
    }
}
