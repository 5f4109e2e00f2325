package dev.vonk.delta.log;

import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// What the folder `_delta_log` held at one moment.
///
/// @param checkpoints for each version, the names of the files of one complete checkpoint
/// @param names in no order
public record LogListing(
        long firstCommit, long lastCommit, NavigableMap<Long, List<String>> checkpoints, List<String> names) {
    private static final int DIGITS = 20;
    private static final Pattern CHECKPOINT = Pattern.compile(
            "\\.checkpoint(?:\\.\\d{10}\\.(?<parts>\\d{10})\\.parquet|\\.parquet|\\.[^.]+\\.(?:json|parquet))");

    static LogListing of(Location folder) throws IOException {
        List<String> names = names(folder);
        NavigableMap<Long, List<String>> checkpoints = new TreeMap<>();
        long first = Long.MAX_VALUE;
        long last = -1;
        Map<String, List<String>> partial = new HashMap<>();
        for (String name : names) {
            long version = version(name);
            if (version >= 0 && isCommit(name)) {
                first = Math.min(first, version);
                last = Math.max(last, version);
            } else if (version >= 0 && name.startsWith(".checkpoint", DIGITS)) {
                Matcher kind = CHECKPOINT.matcher(name.substring(DIGITS));
                if (kind.matches()) {
                    long count = kind.group("parts") == null ? 1 : Long.parseLong(kind.group("parts"));
                    List<String> parts = partial.computeIfAbsent(
                            count == 1 ? name : version + " of " + count, _ -> new ArrayList<>());
                    parts.add(name);
                    if (parts.size() == count) {
                        parts.sort(null);
                        checkpoints.put(version, parts);
                    }
                }
            }
        }
        return new LogListing(Math.min(first, last), last, checkpoints, names);
    }

    /// -1 if there is no table.
    public long latest() {
        return Math.max(lastCommit, checkpoints.isEmpty() ? -1 : checkpoints.lastKey());
    }

    /// The first version that can still be rebuilt, or -1.
    public long earliest() {
        if (firstCommit == 0) {
            return 0;
        }
        Long first = checkpoints.ceilingKey(firstCommit < 0 ? latest() : firstCommit - 1);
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

    private static boolean isCommit(String name) {
        return name.length() == DIGITS + ".json".length() && name.endsWith(".json");
    }

    private static List<String> names(Location folder) throws IOException {
        // The quickest way by far through a long log: it makes no object but the names.
        String[] local = folder.isLocal() ? folder.localPath().toFile().list() : null;
        if (local != null) {
            return Arrays.asList(local);
        }
        return folder.status() instanceof FileStatus found && found.isFolder()
                ? folder.list().stream().map(FileStatus::name).toList()
                : List.of();
    }
}
