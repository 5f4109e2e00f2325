package dev.vonk.data;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Writes the tables of `docs/settings.md` from the declarations.
class SettingsPageTest {
    private static final Path PAGE = Path.of("../../docs/settings.md");
    private static final String MARK =
            "<!-- The rest is generated: run SettingsPageTest with -Dreference.update=true. -->\n";
    private static final String OURS = "spark.vonk.";
    private static final Pattern DECLARATION =
            Pattern.compile("((?: */// .*\n)*) *public static final Setting<.*> \\w+ =\\s+\\w+\\(\\s*\"([^\"]+)\"");
    private static final Map<String, String> OF_THE_MACHINE = Map.of(
            Setting.TIME_ZONE.key(), "the machine's",
            Setting.PARALLELISM.key(), "the number of cores",
            Setting.LOCAL_FOLDERS.key(), "`SPARK_LOCAL_DIRS`, or the temporary folder");

    @Test
    void thePageIsCurrent() throws IOException {
        String old = Files.readString(PAGE);
        String page = old.substring(0, old.indexOf(MARK)) + MARK + ours() + sparks() + fixed();
        if (Boolean.getBoolean("reference.update")) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .as("%s is current; run this test with -Dreference.update=true", PAGE)
                .isEqualTo(page);
    }

    /// Each is described by the comment on its declaration.
    private static String ours() throws IOException {
        Map<String, String> comments = new TreeMap<>();
        DECLARATION
                .matcher(Files.readString(Path.of("src/main/java/dev/vonk/data/Setting.java")))
                .results()
                .forEach(found -> comments.put(
                        found.group(2),
                        found.group(1).replaceAll("\\s*/// ", " ").strip()));
        StringBuilder table = new StringBuilder("\n## Vonk's own\n\n| Setting | Default | Meaning |\n|---|---|---|\n");
        declared().forEach((key, fallback) -> {
            if (key.startsWith(OURS)) {
                assertThat(comments.get(key)).as("the comment on %s", key).isNotEmpty();
                table.append(row("`" + key + "`", defaults(key, fallback), comments.get(key)));
            }
        });
        return table.toString();
    }

    private static String sparks() throws IOException {
        Map<String, String> all = read("client-settings.properties");
        all.putAll(declared());
        return all.entrySet().stream()
                .filter(each -> !each.getKey().startsWith(OURS))
                .map(each -> row("`" + each.getKey() + "`", defaults(each.getKey(), each.getValue())))
                .collect(joining("", "\n## Spark's\n\n| Setting | Default |\n|---|---|\n", ""));
    }

    private static String fixed() throws IOException {
        return read("fixed-settings.properties").entrySet().stream()
                .map(each -> row("`" + each.getKey() + "`", defaults(each.getKey(), each.getValue())))
                .collect(joining("", "\n## Fixed\n\n| Setting | Value |\n|---|---|\n", ""));
    }

    private static String defaults(String key, String fallback) {
        Map<String, String> runtimesByValue = new TreeMap<>();
        for (VonkRuntime runtime : VonkRuntime.ALL) {
            runtime.preset(key)
                    .ifPresent(
                            value -> runtimesByValue.merge(value, runtime.name(), (one, two) -> one + " and " + two));
        }
        return Stream.concat(
                        Stream.of(OF_THE_MACHINE.getOrDefault(key, shown(fallback))),
                        runtimesByValue.entrySet().stream()
                                .map(each -> shown(each.getKey()) + " under runtime " + each.getValue()))
                .collect(joining("; "));
    }

    private static String shown(String value) {
        if (!value.matches("[1-9]\\d*b")) {
            return value.isEmpty() ? "none" : "`" + value + "`";
        }
        long bytes = Long.parseLong(value.replace("b", ""));
        int unit = Math.min(3, Long.numberOfTrailingZeros(bytes) / 10);
        return "`" + (bytes >> 10 * unit) + "bkmg".charAt(unit) + "`";
    }

    private static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static Map<String, String> declared() {
        Map<String, String> fallbacks = new TreeMap<>();
        Setting.all().forEach(setting -> fallbacks.put(setting.key(), setting.fallback()));
        return fallbacks;
    }

    private static Map<String, String> read(String file) throws IOException {
        Properties properties = new Properties();
        try (Reader text = Files.newBufferedReader(Path.of("src/main/resources/dev/vonk/data", file))) {
            properties.load(text);
        }
        Map<String, String> sorted = new TreeMap<>();
        properties.stringPropertyNames().forEach(key -> sorted.put(key, properties.getProperty(key)));
        return sorted;
    }
}
