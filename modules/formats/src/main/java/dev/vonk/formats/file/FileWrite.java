package dev.vonk.formats.file;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.TableWrite;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// One write to a folder of files. Tasks write into a [Staging], and the old data goes only at the commit.
public final class FileWrite implements TableWrite {
    private final Location path;
    /// The same as `path`, unless that is a single file: its successor is then made beside it.
    private final Location folder;

    private final boolean folderIsNew;
    private final Staging staging;
    private final FileTarget target;
    private final WriteMode mode;

    /// The relative paths of the files that count, or null for all.
    private @Nullable Set<String> reported;

    public FileWrite(FileEncoding encoding, Destination destination, StructType schema, FileOptions options) {
        path = options.location(destination.path());
        List<Integer> partitionFields = Schemas.of(options).checkWritable(schema, destination.partitionBy());
        boolean dynamic = overwritesDynamically(options) && !partitionFields.isEmpty();
        mode = dynamic && destination.mode() == WriteMode.OVERWRITE
                ? WriteMode.OVERWRITE_PARTITIONS
                : destination.mode();
        long rowsPerFile = FileTarget.rowLimit(options);
        String zone = Partitioning.zone(options).getId();

        String id = FileTarget.newWriteId();
        try {
            FileStatus old = path.status();
            boolean single = old != null && !old.isFolder();
            if (single && destination.mode() != WriteMode.OVERWRITE) {
                throw VonkException.analysis(
                        "PATH_ALREADY_EXISTS", path + " is a single file, and only a folder can be appended to.");
            } else if (single && !path.isLocal()) {
                throw VonkException.unsupported("overwriting the single remote file " + path + " with a folder");
            }
            folder = single ? path.parent().child(".vonk-successor-" + id) : path;
            folderIsNew = single || old == null;
            staging = Staging.begin(folder, id);
        } catch (IOException e) {
            throw failed(path.toString(), e);
        }
        target = new FileTarget(
                encoding,
                path.toString(),
                staging.files(),
                id,
                schema,
                partitionFields,
                rowsPerFile,
                zone,
                destination.bucketed());
    }

    public static VonkException exists(Location path) {
        return VonkException.analysis(
                "PATH_ALREADY_EXISTS",
                path + " exists already. Write with the mode \"overwrite\" or \"append\", or choose another path.");
    }

    /// Whether an overwrite replaces only the partitions that it has rows for.
    public static boolean overwritesDynamically(FileOptions options) {
        return options.get("partitionOverwriteMode", "spark.sql.sources.partitionOverwriteMode")
                .filter(mode -> mode.oneOf("static", "dynamic").equals("dynamic"))
                .isPresent();
    }

    @Override
    public void accept(List<Bytes> reports) {
        reported = reports.stream().map(Bytes::toString).collect(Collectors.toCollection(HashSet::new));
    }

    private boolean counts(String file) {
        return reported == null || reported.contains(file);
    }

    @Override
    public List<List<String>> partitions() {
        Set<Location> filled = reported == null
                ? null
                : reported.stream()
                        .map(file -> staging.files().resolve(file).parent())
                        .collect(Collectors.toSet());
        List<String> columns = target.partitionFields().stream()
                .map(target.schema().names()::get)
                .toList();
        return columns.isEmpty()
                ? List.of()
                : TableFolders.discover(staging.files(), columns).stream()
                        .filter(found -> filled == null || filled.contains(found.path()))
                        .map(TableFolders.Folder::values)
                        .toList();
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public void commit() {
        try {
            if (target.keyFields().isEmpty()
                    && (reported == null ? FolderTree.children(staging.files()) : reported).isEmpty()) {
                String name = target.fileName(0, target.newWriterId(), 0, 0);
                Optional.ofNullable(reported).ifPresent(files -> files.add(name));
                // So that the folder can be read back. Under partitionBy there is no folder to put such a file in.
                new FolderWriter(target, target.schema(), staging.files(), List.of(), _ -> name).writeEmptyFile();
            }
            if (!staging.commit(mode, this::counts) && mode == WriteMode.ERROR_IF_EXISTS) {
                throw exists(path);
            }
            if (!folder.equals(path)) {
                Location old = folder.parent().child(folder.name() + ".old");
                path.renameTo(old);
                folder.renameTo(path);
                old.delete();
            }
        } catch (IOException e) {
            abort();
            throw failed(path.toString(), e);
        }
    }

    @Override
    public void abort() {
        try {
            staging.discard();
            if (folderIsNew) {
                folder.deleteIfEmpty();
            }
        } catch (IOException _) {
            // The folder has come into other use, or the next write to it clears up. The first failure matters more.
        }
    }

    static VonkException failed(String path, IOException cause) {
        return VonkException.execution(
                "TASK_WRITE_FAILED", "Writing to " + path + " failed: " + Locations.describe(cause) + ".", cause);
    }
}
