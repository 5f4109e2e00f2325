package dev.vonk.formats.file;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.formats.storage.Location;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/// The options of one read or write, in any case, with the session's settings behind them.
public final class FileOptions {
    private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Settings settings;

    public FileOptions(Map<String, String> options, Settings settings) {
        this.options.putAll(options);
        this.settings = settings;
    }

    public Settings settings() {
        return settings;
    }

    /// A path or a URI, with the `fs.*` options and settings that open it.
    public Location location(String text) {
        return Location.of(text, options, settings);
    }

    /// The first of `names` that is set. A name that begins with `spark.` is a setting's.
    public Optional<Choice> get(String... names) {
        for (String name : names) {
            String value = name.startsWith("spark.") ? settings.lookUp(name).orElse(null) : options.get(name);
            if (value != null) {
                return Optional.of(new Choice(name, value));
            }
        }
        return Optional.empty();
    }

    /// The options, and no settings, whose names begin so.
    public List<Choice> startingWith(String prefix) {
        return options.entrySet().stream()
                .filter(option -> option.getKey().regionMatches(true, 0, prefix, 0, prefix.length()))
                .map(option -> new Choice(option.getKey(), option.getValue()))
                .toList();
    }

    public boolean flag(boolean fallback, String... names) {
        return get(names)
                .map(choice -> choice.oneOf("true", "false").equals("true"))
                .orElse(fallback);
    }

    /// Refuses any value but `supported`.
    public void require(String supported, String... names) {
        get(names)
                .filter(choice -> !choice.value.strip().equalsIgnoreCase(supported))
                .ifPresent(Choice::refuse);
    }

    /// A value, and the name that it was given under.
    public record Choice(String name, String value) {
        /// Which of the lower-case `words` the value is.
        public String oneOf(String... words) {
            for (String word : words) {
                if (word.equals(value.strip().toLowerCase(Locale.ROOT))) {
                    return word;
                }
            }
            throw invalid(String.join(" or ", words));
        }

        public long number() {
            try {
                return Long.parseLong(value.strip());
            } catch (NumberFormatException _) {
                throw invalid("a whole number");
            }
        }

        public VonkException invalid(String expected) {
            return new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "INVALID_OPTIONS",
                    "'" + value + "' is not a valid value for " + name + ": expected " + expected + ".");
        }

        public void refuse() {
            throw VonkException.unsupported(name + "=" + value);
        }
    }
}
