package dev.vonk.formats.storage;

import dev.vonk.data.Settings;
import java.util.HashMap;
import java.util.Map;

/// What opens a remote store: Hadoop's settings, and those of our cache. They hold credentials, so they never print.
public record StorageSettings(Map<String, String> values) {
    public static final StorageSettings NONE = new StorageSettings(Map.of());

    private static final String HADOOP_PREFIX = "spark.hadoop.";

    public StorageSettings {
        values = Map.copyOf(values);
    }

    /// As in Spark, the options of a read or write come before a session's `fs.*`, and those before
    /// `spark.hadoop.*`.
    public static StorageSettings of(Map<String, String> options, Settings settings) {
        Map<String, String> values = new HashMap<>();
        settings.values().forEach((key, value) -> {
            if (key.startsWith(HADOOP_PREFIX)) {
                values.putIfAbsent(key.substring(HADOOP_PREFIX.length()), value);
            } else if (isHadoops(key) || key.startsWith("spark.vonk.cache.")) {
                values.put(key, value);
            }
        });
        values.putAll(among(options));
        return new StorageSettings(values);
    }

    /// Those of a read's, a write's or a table's options that are for the store.
    public static Map<String, String> among(Map<String, String> options) {
        Map<String, String> found = new HashMap<>(options);
        found.keySet().removeIf(key -> !isHadoops(key));
        return found;
    }

    private static boolean isHadoops(String key) {
        return key.startsWith("fs.") || key.startsWith("dfs.") || key.startsWith("hadoop.") || key.startsWith("ipc.");
    }

    @Override
    public String toString() {
        return values.size() + " storage settings";
    }
}
