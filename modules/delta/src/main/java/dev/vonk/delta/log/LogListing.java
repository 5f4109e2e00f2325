package dev.vonk.delta.log;

import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.LocalStorage;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
/// What the folder `_delta_log` held at one moment.
///
/// @param checkpoints for each version, the names of the files of one complete checkpoint
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public record LogListing(NavigableSet<Long> commits, NavigableMap<Long, List<String>> checkpoints, List<String> names) {
    private static final int DIGITS = 20;
    private static final Pattern CHECKPOINT = Pattern.compile(
            "\\.checkpoint(?:\\.\\d{10}\\.(?<parts>\\d{10})\\.parquet|\\.parquet|\\.[^.]+\\.(?:json|parquet))");

    static LogListing of(Location folder) throws IOException {
        LogListing listing = new LogListing(new TreeSet<>(), new TreeMap<>(), names(folder));
        Map<String, List<String>> partial = new HashMap<>();
        for (String name : listing.names) {
            long version = version(name);
            if (version >= 0 && name.length() == DIGITS + ".json".length() && name.endsWith(".json")) {
                listing.commits.add(version);
            } else if (version >= 0 && name.startsWith(".checkpoint", DIGITS)) {
                Matcher kind = CHECKPOINT.matcher(name.substring(DIGITS));
                if (kind.matches()) {
                    long count = kind.group("parts") == null ? 1 : Long.parseLong(kind.group("parts"));
                    List<String> parts = partial.computeIfAbsent(
                            count == 1 ? name : version + " of " + count, _ -> new ArrayList<>());
                    parts.add(name);
                    if (parts.size() == count) {
                        listing.checkpoints.put(version, parts);
                    }
                }
            }
        }
        return listing;
    }

    /// -1 if there is no table.
    public long latest() {
        return Math.max(commits.isEmpty() ? -1 : commits.last(), checkpoints.isEmpty() ? -1 : checkpoints.lastKey());
    }

    /// The first version that can still be rebuilt, or -1.
    public long earliest() {
        if (commits.contains(0L)) {
            return 0;
        }
        Long first = checkpoints.ceilingKey(commits.isEmpty() ? latest() : commits.first() - 1);
        return first == null ? -1 : first;
    }

    static String name(long version, String suffix) {
        String digits = Long.toString(version);
        return "0".repeat(DIGITS - digits.length()) + digits + suffix;
    }

    /// The version that a file's name begins with, or -1.
    static long version(String name) {
        if (name.length() <= DIGITS || name.charAt(DIGITS) != '.' || !name.startsWith("00")) {
            return -1;
        }
        try {
            return Long.parseLong(name, 0, DIGITS, 10);
        } catch (NumberFormatException _) {
            return -1;
        }
    }

    private static List<String> names(Location folder) throws IOException {
        try {
            // A local listing need not look at each file.
            return folder.isLocal()
                    ? LocalStorage.names(folder.localPath())
                    : folder.list().stream().map(FileStatus::name).toList();
        } catch (IOException e) {
            if (folder.status() instanceof FileStatus found
                    && found.isFolder()
                    && !(e instanceof NoSuchFileException)) {
                throw e;
            }
            return List.of();
        }
    }
}
