package dev.vonk.data;

import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;

/// Spark's settings that are no [Setting] of ours. Most only tune Spark, and may be set freely to no effect. The
/// others are listed: those that clients read, and those that would change results and so keep one value.
public final class SparkSettings {
    /// The release of Spark whose behaviour Vonk has.
    public static final String VERSION = "4.1.2";

    private static final Properties CLIENT = load("client-settings.properties");
    private static final Properties FIXED = load("fixed-settings.properties");

    /// Each of these brings back the behaviour of an older Spark. Unless listed, it does so when it is not
    /// `false`.
    private static final String LEGACY = "spark.sql.legacy.";

    private SparkSettings() {}

    public static boolean isOn(Settings settings, String key) {
        return settings.lookUp(key).map(Boolean::parseBoolean).orElse(false);
    }

    /// Whether the setting is known, and can have another value than its default.
    public static boolean isModifiable(String key) {
        return Setting.named(key).isPresent() || CLIENT.containsKey(key);
    }

    static Optional<String> fallback(String key) {
        return Optional.ofNullable(CLIENT.getProperty(key, FIXED.getProperty(key)));
    }

    /// Refuses a value under which Spark would give other results than we do.
    static void requireHonoured(String key, String value) {
        String only = FIXED.getProperty(key, key.startsWith(LEGACY) ? "false" : null);
        if (only != null
                && !only.equalsIgnoreCase(value.strip())
                && Setting.named(key).isEmpty()) {
            throw VonkException.unsupported("the setting " + key + "=" + value);
        }
    }

    private static Properties load(String name) {
        try (InputStream in = Objects.requireNonNull(SparkSettings.class.getResourceAsStream(name))) {
            Properties properties = new Properties();
            properties.load(in);
            return properties;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
