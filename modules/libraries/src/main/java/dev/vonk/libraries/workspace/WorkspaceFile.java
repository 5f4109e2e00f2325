package dev.vonk.libraries.workspace;

import dev.vonk.data.Setting;
import dev.vonk.data.VonkRuntime;
import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.environment.Language;
import dev.vonk.libraries.environment.Libraries;
import dev.vonk.libraries.environment.Requirement;
import dev.vonk.libraries.environment.Resolution;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.tomlj.MutableTomlArray;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/// The formats of `vonk.toml` and `vonk.lock`, which docs/runtimes.md describes.
final class WorkspaceFile {
    static final String LOCK = "vonk.lock";

    /// What a file that names no runtime means, whichever becomes the default.
    private static final String FIRST_RUNTIME = "2.0";

    private WorkspaceFile() {}

    static Workspace read(Path folder) {
        return read(folder, TomlFile.read(folder.resolve(Workspace.FILE)));
    }

    static TomlFile existingOrNew(Path folder) {
        Path path = folder.resolve(Workspace.FILE);
        return Files.exists(path)
                ? TomlFile.read(path)
                : TomlFile.of(
                        path, "format = " + TomlFile.FORMAT + "\nruntime = \"" + VonkRuntime.DEFAULT.name() + "\"\n");
    }

    static Workspace read(Path folder, TomlFile file) {
        requireKnown(file, file.content(), List.of("format", "runtime", "warehouse", "settings", "libraries"));
        requireKnown(
                file,
                table(file, "libraries"),
                Stream.of(Language.values()).map(Language::key).toList());
        try {
            // An unquoted 1.1 is a number.
            Object runtime = Objects.requireNonNullElse(file.content().get("runtime"), FIRST_RUNTIME);
            return new Workspace(
                    folder, VonkRuntime.named(runtime.toString()), settings(folder, file), libraries(folder, file));
        } catch (VonkException e) {
            throw e.condition().equals("INVALID_WORKSPACE")
                    ? e
                    : new VonkException(e.kind(), e.condition(), "In " + file.path() + ": " + e.reason(), e);
        }
    }

    /// Brings the file's list for a language in line with `wanted`, and touches no entry that is right already.
    static void setLibraries(Path folder, TomlFile file, Language language, List<Requirement> wanted) {
        String key = "libraries." + language.key();
        List<Requirement> listed = new ArrayList<>(listed(folder, file, language));
        if (listed.equals(wanted)) {
            return;
        }
        MutableTomlArray array = file.content().getOrCreateArray(key);
        List<String> names = wanted.stream().map(Requirement::name).toList();
        for (int place = listed.size() - 1; place >= 0; place--) {
            if (!names.contains(listed.get(place).name())) {
                array.remove(place);
                listed.remove(place);
            }
        }
        for (Requirement each : wanted) {
            boolean inside = each.isFile() && Path.of(each.text()).startsWith(folder);
            String text = inside ? folder.relativize(Path.of(each.text())).toString() : each.text();
            int place = listed.stream().map(Requirement::name).toList().indexOf(each.name());
            if (place < 0) {
                array.add(text);
            } else if (!listed.contains(each)) {
                array.set(place, text);
            }
        }
    }

    static void writeLock(Path folder, List<Libraries> libraries) {
        Path path = folder.resolve(LOCK);
        StringBuilder text = new StringBuilder(
                        "# Written by `vonk library` and `vonk runtime`. Keep it under version control.\nformat = ")
                .append(TomlFile.FORMAT)
                .append('\n');
        List<Libraries> used =
                libraries.stream().filter(each -> !each.wanted().isEmpty()).toList();
        for (Libraries each : used) {
            text.append("\n[").append(each.language().key()).append("]\n");
            appendList(text, "resolved-for", each.locked().inputs());
            appendList(text, "packages", each.locked().packages());
        }
        if (!used.isEmpty() || Files.exists(path)) {
            TomlFile.of(path, text.toString()).write();
        }
    }

    /// A line each, for the sake of diffs and merges.
    private static void appendList(StringBuilder text, String key, List<String> items) {
        text.append(key).append(" = [\n");
        items.forEach(item -> text.append("  \"").append(Toml.tomlEscape(item)).append("\",\n"));
        text.append("]\n");
    }

    private static Map<String, String> settings(Path folder, TomlFile file) {
        Map<String, String> settings = new LinkedHashMap<>();
        // A name may be quoted or not, and its dots then make tables.
        for (Map.Entry<List<String>, Object> entry : table(file, "settings").entryPathSet()) {
            String key = String.join(".", entry.getKey());
            if (entry.getValue() instanceof TomlArray) {
                throw file.invalid("the setting " + key + " must be a string, a number, true or false");
            }
            if (key.equals(Setting.RUNTIME.key()) || key.startsWith(Libraries.SETTINGS)) {
                throw file.invalid(key + " is no setting here. Use `runtime` and [libraries]");
            }
            if (settings.put(key, entry.getValue().toString()) != null) {
                throw file.invalid("the setting " + key + " is given twice");
            }
        }
        String key = Setting.WAREHOUSE.key();
        Object named = file.content().get("warehouse");
        if (named != null && (settings.containsKey(key) || !(named instanceof String))) {
            throw file.invalid("`warehouse` must be a string, and " + key + " cannot be set beside it");
        }
        String warehouse = named == null ? settings.getOrDefault(key, Setting.WAREHOUSE.fallback()) : named.toString();
        settings.put(
                key,
                warehouse.matches("[A-Za-z][\\w+.-]*:/.*")
                        ? warehouse
                        : folder.resolve(warehouse).normalize().toString());
        return settings;
    }

    private static List<Libraries> libraries(Path folder, TomlFile file) {
        TomlFile lock = null;
        List<Libraries> all = new ArrayList<>();
        for (Language language : Language.values()) {
            List<Requirement> wanted = listed(folder, file, language);
            if (lock == null && !wanted.isEmpty() && Files.exists(folder.resolve(LOCK))) {
                lock = TomlFile.read(folder.resolve(LOCK));
            }
            Resolution locked = lock == null
                    ? Resolution.NONE
                    : new Resolution(
                            lock.strings(language.key() + ".resolved-for"), lock.strings(language.key() + ".packages"));
            all.add(new Libraries(language, wanted, locked));
        }
        return all;
    }

    private static List<Requirement> listed(Path folder, TomlFile file, Language language) {
        return file.strings("libraries." + language.key()).stream()
                .map(text -> new Requirement(language, text).from(folder))
                .toList();
    }

    private static TomlTable table(TomlFile file, String key) {
        if (file.content().contains(key) && !file.content().isTable(key)) {
            throw file.invalid(key + " must be a table, as in [" + key + "]");
        }
        return file.content().getTableOrEmpty(key);
    }

    /// A misspelt or misplaced key would otherwise change results without a word.
    private static void requireKnown(TomlFile file, TomlTable table, List<String> known) {
        for (String key : table.keySet()) {
            if (!known.contains(key)) {
                throw file.invalid("'" + key + "' is none of the keys " + String.join(", ", known));
            }
        }
    }
}
