package dev.vonk.data;

import dev.vonk.data.error.VonkException;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/// What a user has set, as it stood at one moment. A query keeps the settings that it started with. What is not
/// set has the default of the [#runtime].
public record Settings(Map<String, String> values) {
    public static final Settings DEFAULTS = new Settings(Map.of());

    public Settings {
        values = Map.copyOf(values);
    }

    public <T> T get(Setting<T> setting) {
        return setting.parser().apply(chosen(setting.key()).orElse(setting.fallback()));
    }

    public VonkRuntime runtime() {
        String name = values.get(Setting.RUNTIME.key());
        return name == null ? VonkRuntime.DEFAULT : VonkRuntime.named(name);
    }

    /// The value that the user or the runtime has given.
    public Optional<String> chosen(String key) {
        if (key.equals(Setting.CACHE.key()) && !get(Setting.ENHANCEMENTS)) {
            return Optional.of("false");
        }
        VonkRuntime runtime = runtime();
        String name = runtime.engineName(key);
        String value = values.get(name);
        return value == null ? runtime.preset(name) : Optional.of(value);
    }

    /// For a setting whose default is Spark's, while Vonk left to itself decides in a way of its own.
    public boolean isExplicit(Setting<?> setting) {
        return chosen(setting.key()).isPresent();
    }

    /// The value that was set, or else the default of a setting that we know.
    public Optional<String> lookUp(String key) {
        return chosen(key).or(() -> Setting.named(key).map(Setting::fallback)).or(() -> SparkSettings.fallback(key));
    }

    public Settings with(String name, String value) {
        runtime().requireSupported(name, value);
        String key = runtime().engineName(name);
        SparkSettings.requireHonoured(key, value);
        try {
            var _ = Setting.named(key).map(setting -> setting.parser().apply(value));
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    key.equals(Setting.TIME_ZONE.key())
                            ? "INVALID_CONF_VALUE.TIME_ZONE"
                            : "INVALID_CONF_VALUE.TYPE_MISMATCH",
                    "'" + value + "' is not a valid value for " + key + ": " + e.getMessage() + ".",
                    e);
        }
        Map<String, String> changed = new HashMap<>(values);
        changed.put(key, value);
        return new Settings(changed);
    }

    public Settings without(String key) {
        Map<String, String> changed = new HashMap<>(values);
        changed.remove(runtime().engineName(key));
        return new Settings(changed);
    }
}
