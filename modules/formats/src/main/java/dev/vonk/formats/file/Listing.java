package dev.vonk.formats.file;

import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/// The visible files at and below some paths, at any depth: path by path, and sorted by name within each.
///
/// @param folders the folders that were asked for, with a file's folder standing for the file
record Listing(List<Path> folders, List<Entry> entries) {
    /// @param direct whether the file was asked for, or lies right in a folder that was
    record Entry(DataFile file, Path folder, boolean direct) {}

    static Listing of(List<String> locations, FileOptions options) {
        Predicate<Path> wanted = options.get("pathGlobFilter")
                .map(glob -> Locations.nameMatches(glob.value()))
                .orElse(_ -> true);
        Listing listing = new Listing(new ArrayList<>(), new ArrayList<>());
        for (String location : locations) {
            try {
                for (Path root : Locations.expand(location)) {
                    if (Files.isDirectory(root)) {
                        listing.folders.add(root);
                        listing.add(root, Staging.settledChildren(root), true, wanted);
                    } else {
                        Path folder = root.resolve("..").normalize();
                        listing.folders.add(folder);
                        listing.add(folder, List.of(root), true, wanted);
                    }
                }
            } catch (IOException e) {
                throw Locations.listingFailed(location, e);
            }
        }
        return listing;
    }

    private void add(Path folder, List<Path> children, boolean direct, Predicate<Path> wanted) throws IOException {
        for (Path child : children) {
            if (Locations.isHidden(child)) {
                continue;
            }
            BasicFileAttributes facts = Files.readAttributes(child, BasicFileAttributes.class);
            if (facts.isDirectory()) {
                add(child, Staging.settledChildren(child), false, wanted);
            } else if (wanted.test(child)) {
                entries.add(new Entry(DataFile.at(Location.of(child)), folder, direct));
            }
        }
    }
}
