package dev.vonk.libraries.environment;

import dev.vonk.data.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// One language's libraries. They travel in a session's settings, a line each, so a running session keeps its own
/// whatever becomes of the workspace.
public record Libraries(Language language, List<Requirement> wanted, Resolution locked) {
    public static final String SETTINGS = "spark.vonk.libraries.";

    public static Libraries of(Language language, Settings settings) {
        String key = SETTINGS + language.key();
        return new Libraries(
                language,
                lines(settings, key).stream()
                        .map(text -> new Requirement(language, text))
                        .toList(),
                new Resolution(lines(settings, key + ".lockedFor"), lines(settings, key + ".locked")));
    }

    /// With more libraries, of any language, from a list with commas. Files are found from the current folder.
    public static Settings withPackages(Settings settings, String list) {
        Path here = Path.of("").toAbsolutePath();
        List<Requirement> more =
                Requirement.parseAll(list).stream().map(each -> each.from(here)).toList();
        Settings all = settings;
        for (Language language : Language.values()) {
            all = of(language, settings).plus(more).addTo(all);
        }
        return all;
    }

    public Settings addTo(Settings settings) {
        if (wanted.isEmpty()) {
            return settings;
        }
        String key = SETTINGS + language.key();
        Map<String, String> values = new HashMap<>(settings.values());
        values.put(key, String.join("\n", wanted.stream().map(Requirement::text).toList()));
        values.put(key + ".lockedFor", String.join("\n", locked.inputs()));
        values.put(key + ".locked", String.join("\n", locked.packages()));
        return new Settings(values);
    }

    /// With those of `more` that are for this language. Each replaces one of the same name, and frees its version.
    public Libraries plus(List<Requirement> more) {
        List<Requirement> all = new ArrayList<>(wanted);
        List<String> kept = new ArrayList<>(locked.packages());
        for (Requirement added : more) {
            if (added.language() == language) {
                int place = all.stream().map(Requirement::name).toList().indexOf(added.name());
                if (place < 0) {
                    all.add(added);
                } else {
                    all.set(place, added);
                }
                kept.removeIf(each -> new Requirement(language, each).name().equals(added.name()));
            }
        }
        return new Libraries(
                language, List.copyOf(all), kept.equals(locked.packages()) ? locked : new Resolution(List.of(), kept));
    }

    private static List<String> lines(Settings settings, String key) {
        return settings.values().getOrDefault(key, "").lines().toList();
    }
}
