package dev.vonk.formats.file;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.Setting;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The folders of a table whose columns and partitions a catalog knows, so that nothing has to be discovered.
///
/// @param schema the files' columns, then the `partitionColumns` last ones
/// @param folders one for each partition. A table with no partition columns has one, with no values.
/// @param fills the values of columns in the files that were written before the column was added
public record TableFolders(
        String name,
        Location root,
        StructType schema,
        int partitionColumns,
        List<Folder> folders,
        Map<String, Object> fills) {
    /// The text of a null value, and of the empty string.
    public static final String NULL = PartitionText.NULL;

    public TableFolders withoutFills() {
        return new TableFolders(name, root, schema, partitionColumns, folders, Map.of());
    }

    /// @param values as [#text] gives them
    public record Folder(List<String> values, Location path) {}

    /// A value as a partition is known by.
    public static String text(Field column, @Nullable Object value, ZoneId zone) {
        String name = PartitionText.folderName(column, value, zone);
        return PartitionText.unescape(name.substring(name.indexOf('=') + 1));
    }

    /// The zone of timestamps in the names of folders.
    public static ZoneId zone(FileOptions options) {
        return Partitioning.zone(options);
    }

    /// Such as `year=2024/month=5`, for as many columns as there are values. No value can lead out of the folder.
    public static String relativePath(List<String> columns, List<String> values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> PartitionText.escape(columns.get(i)) + "=" + PartitionText.escape(values.get(i)))
                .collect(joining("/"));
    }

    /// The folders under `root` that are named after `columns`.
    public static List<Folder> discover(Location root, List<String> columns) {
        List<Folder> found = List.of(new Folder(List.of(), root));
        for (String column : columns) {
            List<Folder> deeper = new ArrayList<>();
            for (Folder folder : found) {
                for (FileStatus child : children(folder.path())) {
                    String[] halves = child.name().split("=", 2);
                    if (halves.length == 2
                            && !halves[1].isEmpty()
                            && PartitionText.unescape(halves[0]).equalsIgnoreCase(column)
                            && child.isFolder()) {
                        deeper.add(new Folder(
                                Stream.concat(folder.values().stream(), Stream.of(PartitionText.unescape(halves[1])))
                                        .toList(),
                                child.location()));
                    }
                }
            }
            found = deeper;
        }
        return found;
    }

    /// The names of the columns that the folders under `root` are named after, outermost first.
    public static List<String> partitionColumns(String root, FileOptions options) {
        return new StructType(Partitioning.discover(Listing.of(List.of(root), options), null, options)
                        .columns())
                .names();
    }

    /// What a folder holds, apart from unfinished writes. Nothing, if there is no such folder.
    public static List<FileStatus> children(Location folder) {
        try {
            return FolderTree.children(folder);
        } catch (IOException e) {
            throw Locations.listingFailed(folder.toString(), e);
        }
    }

    /// What is at `location`, or null.
    public static @Nullable FileStatus status(Location location) {
        try {
            return location.status();
        } catch (IOException e) {
            throw Locations.listingFailed(location.toString(), e);
        }
    }

    /// Whether a live process, this or another, is writing to a local folder.
    public static boolean isBeingWritten(Location folder) throws IOException {
        return LocalStaging.hasLiveWrite(folder.localPath());
    }

    /// Fails if files cannot hold these columns, or folders cannot be named after the partition columns.
    public static void check(StructType schema, List<String> partitionBy, FileOptions options) {
        var _ = Schemas.of(options).checkWritable(schema, partitionBy);
    }

    Partitioning list(FileOptions options) {
        List<Field> columns = schema.fields()
                .subList(
                        schema.fields().size() - partitionColumns,
                        schema.fields().size());
        ZoneId zone = Partitioning.zone(options);
        List<List<DataFile>> files;
        try {
            files = FolderTree.steadily(root, () -> files(options));
        } catch (IOException e) {
            throw Locations.listingFailed(root.toString(), e);
        }
        List<Partitioning.Partition> partitions = new ArrayList<>();
        for (Folder folder : folders) {
            List<@Nullable Object> values = new ArrayList<>();
            columns.forEach(column ->
                    values.add(PartitionText.parse(column, folder.values().get(values.size()), zone)));
            partitions.add(new Partitioning.Partition(values, files.get(partitions.size())));
        }
        return new Partitioning(columns, partitions);
    }

    /// The files of each folder.
    private List<List<DataFile>> files(FileOptions options) throws IOException {
        boolean recursive = options.flag(false, "recursiveFileLookup");
        Predicate<FileStatus> wanted = Listing.filter(options);
        FolderTree.Lister lister = options.settings().get(Setting.CACHE) ? ListingCache::list : Location::list;
        FolderTree tree = partitionColumns > 0 ? FolderTree.whole(root, lister) : new FolderTree(lister);
        // A write to several partitions commits from a folder above them.
        Set<Location> settled = new HashSet<>(Set.of(root));
        for (Folder folder : folders) {
            for (Location at = folder.path().parent(); at.isWithin(root) && settled.add(at); at = at.parent()) {
                var _ = tree.files(at, false);
            }
        }
        return Parallel.map(root.isLocal(), folders, folder -> {
            List<FileStatus> found = tree.files(folder.path(), recursive);
            // A table may be a single file.
            if (found.isEmpty() && folder.path().status() instanceof FileStatus file && !file.isFolder()) {
                found = List.of(file);
            }
            return found.stream().filter(wanted).map(DataFile::of).toList();
        });
    }
}
