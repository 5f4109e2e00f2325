package dev.vonk.formats.file;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/// The visible files at and below some paths, at any depth: path by path, and sorted by name within each.
///
/// @param folders the folders that were asked for, with a file's folder standing for the file
record Listing(List<Location> folders, List<Entry> entries) {
    /// @param direct whether the file was asked for, or lies right in a folder that was
    record Entry(DataFile file, Location folder, boolean direct) {}

    static Listing of(List<String> paths, FileOptions options) {
        Predicate<FileStatus> wanted = filter(options);
        List<Location> locations = paths.stream().map(options::location).toList();
        try {
            return join(
                    Parallel.map(locations.stream().allMatch(Location::isLocal), locations, each -> of(each, wanted)));
        } catch (IOException e) {
            throw Locations.listingFailed(
                    String.join(", ", locations.stream().map(Location::toString).toList()), e);
        }
    }

    /// Which files the options `pathGlobFilter`, `modifiedBefore` and `modifiedAfter` let through.
    static Predicate<FileStatus> filter(FileOptions options) {
        Predicate<String> named = options.get("pathGlobFilter")
                .map(glob -> Locations.nameMatches(glob.value()))
                .orElse(_ -> true);
        long before = micros("modifiedBefore", options).orElse(Long.MAX_VALUE);
        long after = micros("modifiedAfter", options).orElse(Long.MIN_VALUE);
        return file -> file.modifiedMillis() * 1000 < before
                && file.modifiedMillis() * 1000 > after
                && named.test(file.name());
    }

    private static Optional<Long> micros(String option, FileOptions options) {
        return options.get(option).map(time -> {
            ZoneId zone = Partitioning.zone(options);
            try {
                return (Long) PartitionText.parse(
                        new Field(option, SimpleType.TIMESTAMP, true),
                        time.value().strip(),
                        zone);
            } catch (VonkException _) {
                throw time.invalid("a time such as 2024-05-31T13:00:00");
            }
        });
    }

    private static Listing of(Location location, Predicate<FileStatus> wanted) throws IOException {
        FileStatus literal = location.status();
        if (literal != null && !literal.isFolder()) {
            return below(literal, wanted);
        }
        // A table that is being replaced may lack a partition for a moment, so what is missing is looked for again.
        Listing listing = FolderTree.steadily(
                literal == null ? Locations.fixedPart(location) : location,
                () -> join(Parallel.map(
                        location.isLocal(),
                        literal == null ? Locations.expand(location) : List.of(literal),
                        root -> below(root, wanted))));
        if (listing.folders.isEmpty()) {
            throw VonkException.analysis("PATH_NOT_FOUND", "There is no file or folder at " + location + ".");
        }
        return listing;
    }

    private static Listing below(FileStatus root, Predicate<FileStatus> wanted) throws IOException {
        Location top = root.isFolder() ? root.location() : root.location().parent();
        List<FileStatus> files = root.isFolder()
                ? FolderTree.whole(top, Location::list).files(top, true)
                : Locations.isHidden(root.name()) ? List.of() : List.of(root);
        List<Entry> entries = new ArrayList<>();
        for (FileStatus file : files) {
            if (wanted.test(file)) {
                Location folder = file.location().parent();
                entries.add(new Entry(DataFile.of(file), folder, folder.equals(top)));
            }
        }
        return new Listing(List.of(top), entries);
    }

    private static Listing join(List<Listing> parts) {
        return new Listing(
                parts.stream().flatMap(part -> part.folders.stream()).toList(),
                parts.stream().flatMap(part -> part.entries.stream()).toList());
    }
}
