package dev.vonk.formats.file;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.storage.Location;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The columns that the names of folders add to a table, and the files that belong to it.
public record Partitioning(List<Field> columns, List<Partition> partitions) {
    /// The files that share one value for each partition column.
    public record Partition(List<@Nullable Object> values, List<DataFile> files) {}

    /// What one folder's path says. `base` is the folder above its outermost `column=value`.
    private record Parsed(
            Location folder, Location base, List<String> names, List<String> texts, List<DataFile> files) {}

    /// Follows Spark: with no partition folders, only the files right in the given folders count; with them, only
    /// the files inside them do. A type in `declared` takes the place of the inferred one.
    static Partitioning discover(Listing listing, @Nullable StructType declared, FileOptions options) {
        if (options.flag(false, "recursiveFileLookup")) {
            return none(listing.entries());
        }
        Set<Location> bases = bases(listing, options);
        Map<Location, Parsed> folders = new LinkedHashMap<>();
        for (Listing.Entry entry : listing.entries()) {
            folders.computeIfAbsent(entry.folder(), folder -> parse(folder, bases))
                    .files()
                    .add(entry.file());
        }
        List<Parsed> partitioned = folders.values().stream()
                .filter(folder -> !folder.names().isEmpty())
                .toList();
        if (partitioned.isEmpty()) {
            return none(listing.entries().stream().filter(Listing.Entry::direct).toList());
        }
        Schemas schemas = Schemas.of(options);
        folders.values().forEach(folder -> checkAlike(partitioned.getFirst(), folder, schemas));

        boolean infer = options.flag(true, "spark.sql.sources.partitionColumnTypeInference.enabled");
        List<Field> columns = new ArrayList<>();
        for (String name : partitioned.getFirst().names()) {
            int position = declared == null ? -1 : schemas.indexOf(declared.fields(), name);
            columns.add(
                    declared != null && position >= 0
                            ? declared.fields().get(position)
                            : new Field(name, infer ? infer(partitioned, columns.size()) : StringType.STRING, true));
        }
        schemas.checkDistinct(new StructType(columns));
        ZoneId zone = zone(options);
        List<Partition> partitions = new ArrayList<>();
        for (Parsed folder : partitioned) {
            List<@Nullable Object> values = new ArrayList<>();
            for (Field column : columns) {
                values.add(PartitionText.parse(column, folder.texts().get(values.size()), zone));
            }
            partitions.add(new Partition(values, folder.files()));
        }
        return new Partitioning(columns, partitions);
    }

    /// The zone of timestamps in the names of folders.
    static ZoneId zone(FileOptions options) {
        FileOptions.Choice zone =
                options.get("timeZone", Setting.TIME_ZONE.key()).orElseThrow();
        try {
            return Setting.TIME_ZONE.parser().apply(zone.value());
        } catch (DateTimeException _) {
            throw zone.invalid("a time zone");
        }
    }

    List<DataFile> files() {
        return partitions.stream()
                .flatMap(partition -> partition.files().stream())
                .toList();
    }

    private static Partitioning none(List<Listing.Entry> entries) {
        List<DataFile> files = entries.stream().map(Listing.Entry::file).toList();
        return new Partitioning(List.of(), List.of(new Partition(List.of(), files)));
    }

    private static Set<Location> bases(Listing listing, FileOptions options) {
        FileOptions.Choice given = options.get("basePath").orElse(null);
        if (given == null) {
            return Set.copyOf(listing.folders());
        }
        Location base = options.location(given.value());
        if (!listing.folders().stream().allMatch(folder -> folder.isWithin(base))) {
            throw given.invalid("a folder that holds all the paths that are read");
        }
        return Set.of(base);
    }

    private static Parsed parse(Location folder, Set<Location> bases) {
        List<String> names = new ArrayList<>();
        List<String> texts = new ArrayList<>();
        Location base = folder;
        for (Location at = folder; !at.name().isEmpty() && !bases.contains(at); at = at.parent()) {
            String name = at.name();
            int equals = name.indexOf('=');
            if (equals < 0 && !names.isEmpty()) {
                break;
            }
            if (equals == 0 || equals == name.length() - 1) {
                throw VonkException.analysis(
                        "INVALID_PARTITION_VALUE", "The folder " + at + " needs a name of the form column=value.");
            }
            if (equals > 0) {
                names.addFirst(PartitionText.unescape(name.substring(0, equals)));
                texts.addFirst(PartitionText.unescape(name.substring(equals + 1)));
                base = at.parent();
            }
        }
        return new Parsed(folder, base, names, texts, new ArrayList<>());
    }

    private static void checkAlike(Parsed first, Parsed other, Schemas schemas) {
        if (!other.base().equals(first.base())) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "CONFLICTING_DIRECTORY_STRUCTURES",
                    "The files lie under both " + first.base() + " and " + other.base()
                            + ". If they are partitions of one table, set the option basePath to its folder;"
                            + " if not, read them apart.");
        }
        if (!other.names().isEmpty() && !schemas.sameNames(first.names(), other.names())) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "CONFLICTING_PARTITION_COLUMN_NAMES",
                    "The folder " + first.folder() + " is partitioned by " + first.names() + ", but " + other.folder()
                            + " by " + other.names() + ".");
        }
    }

    private static DataType infer(List<Parsed> folders, int column) {
        return folders.stream()
                .map(folder -> folder.texts().get(column))
                .distinct()
                .map(PartitionText::infer)
                .reduce(SimpleType.NULL, PartitionText::widen);
    }
}
