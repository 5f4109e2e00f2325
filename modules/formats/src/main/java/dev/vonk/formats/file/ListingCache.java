package dev.vonk.formats.file;

import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.LocalStorage;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/// What is remembered of the catalog's tables between queries. It is never stale, as each query still looks at every
/// folder and file. It spares reading the local folders that have not changed, and estimating a table again.
final class ListingCache {
    /// The most files that either part remembers.
    private static final int FILES = Math.clamp(Runtime.getRuntime().maxMemory() >> 14, 1, 500_000);
    /// File systems keep time in ticks, so a folder that changed lately may change again and show the same time.
    private static final Duration LONGEST_TICK = Duration.ofMillis(2100);

    /// @param identity has the time of the folder's last change, which unlike that of modification cannot be set
    private record Names(Map<String, Object> identity, List<String> names) {}

    private static final Recent<Location, Names> FOLDERS = new Recent<>(known -> known.names.size());
    private static final Recent<List<Object>, FileTable> TABLES = new Recent<>(FileTable::fileCount);

    private ListingCache() {}

    static List<FileStatus> list(Location folder) throws IOException {
        if (!folder.isLocal()) {
            return folder.list();
        }
        Instant now = Instant.now();
        Map<String, Object> identity = Files.readAttributes(folder.localPath(), "unix:ctime,ino,dev");
        Names known = FOLDERS.get(folder);
        if (known == null || !known.identity.equals(identity)) {
            known = new Names(identity, LocalStorage.names(folder.localPath()));
            if (identity.get("ctime") instanceof FileTime changed
                    && changed.toInstant().plus(LONGEST_TICK).isBefore(now)) {
                FOLDERS.put(folder, known);
            }
        }
        return LocalStorage.INSTANCE.statuses(folder, known.names);
    }

    /// An earlier table with the very same files, which has its estimates already, or else `table`.
    static FileTable intern(FileTable table, Location root) {
        List<Object> key = List.of(table.name(), root, root.settings());
        FileTable known = TABLES.get(key);
        if (known != null && known.equals(table)) {
            return known;
        }
        TABLES.put(key, table);
        return table;
    }

    private static final class Recent<K, V> {
        private final SequencedMap<K, V> values = new LinkedHashMap<>(16, 0.75f, true);
        private final ToIntFunction<V> files;
        private long total;

        Recent(ToIntFunction<V> files) {
            this.files = files;
        }

        synchronized @Nullable V get(K key) {
            return values.get(key);
        }

        synchronized void put(K key, V value) {
            total += weight(value) - weight(values.put(key, value));
            while (total > FILES) {
                total -= weight(Objects.requireNonNull(values.pollFirstEntry()).getValue());
            }
        }

        private int weight(@Nullable V value) {
            return value == null ? 0 : 10 + files.applyAsInt(value);
        }
    }
}
