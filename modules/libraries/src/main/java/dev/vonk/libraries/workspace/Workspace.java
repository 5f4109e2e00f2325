package dev.vonk.libraries.workspace;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.VonkRuntime;
import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.environment.Language;
import dev.vonk.libraries.environment.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/// A folder with a `vonk.toml`, as it was when it was read.
///
/// @param settings as the file has them, with the warehouse among them
/// @param libraries for each [Language], in its order, with absolute paths
public record Workspace(Path folder, VonkRuntime runtime, Map<String, String> settings, List<Libraries> libraries) {
    public static final String FILE = "vonk.toml";
    public static final String VARIABLE = "VONK_WORKSPACE";

    /// The folder that [#VARIABLE] names, or else the nearest with a `vonk.toml`, from the current one upwards.
    public static Optional<Path> find() {
        String named = System.getenv(VARIABLE);
        if (named != null) {
            return named.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Path.of(named).toAbsolutePath().normalize());
        }
        return find(Path.of("").toAbsolutePath());
    }

    static Optional<Path> find(Path start) {
        for (Path folder = start; folder != null; folder = folder.getParent()) {
            if (folder.resolve(FILE).toFile().exists() && !isPlanted(folder)) {
                return Optional.of(folder);
            }
        }
        return Optional.empty();
    }

    public static Workspace read(Path folder) {
        return WorkspaceFile.read(folder);
    }

    /// What a session starts with. `given` goes before the workspace's own settings, and may name another runtime.
    ///
    /// @param report hears of each of the workspace's settings that is not applied
    public static Settings sessionSettings(
            Optional<Workspace> found, Map<String, String> given, Consumer<String> report) {
        String runtime = given.get(Setting.RUNTIME.key());
        Settings settings =
                runtime == null ? Settings.DEFAULTS : Settings.DEFAULTS.with(Setting.RUNTIME.key(), runtime);
        if (found.isPresent()) {
            Workspace workspace = found.get();
            settings = workspace.under(runtime == null ? workspace.runtime : settings.runtime(), report);
        }
        // This is how spark-submit passes its options on.
        for (String key : System.getProperties().stringPropertyNames()) {
            if (key.startsWith("spark.")) {
                settings = settings.with(key, System.getProperty(key));
            }
        }
        for (Map.Entry<String, String> entry : given.entrySet()) {
            settings = settings.with(entry.getKey(), entry.getValue());
        }
        return settings;
    }

    /// A setting that only other runtimes support is reported and left out. Any other fault in one is an error.
    public Settings under(VonkRuntime chosen, Consumer<String> report) {
        Settings applied = Settings.DEFAULTS.with(Setting.RUNTIME.key(), chosen.name());
        for (Map.Entry<String, String> entry : settings.entrySet()) {
            try {
                applied = applied.with(entry.getKey(), entry.getValue());
            } catch (VonkException e) {
                if (!e.condition().equals(VonkRuntime.UNSUPPORTED_SETTING)) {
                    throw new VonkException(
                            e.kind(), e.condition(), "In " + folder.resolve(FILE) + ": " + e.reason(), e);
                }
                report.accept(e.reason() + " It stays in " + FILE + ", and is not applied.");
            }
        }
        for (Libraries each : libraries) {
            applied = each.addTo(applied);
        }
        return applied;
    }

    public Libraries libraries(Language language) {
        return libraries.get(List.of(Language.values()).indexOf(language));
    }

    /// In a folder such as /tmp, anybody could leave a workspace whose libraries would then run as this user.
    private static boolean isPlanted(Path folder) {
        try {
            return Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_WRITE)
                    && !Files.getOwner(folder.resolve(FILE)).getName().equals(System.getProperty("user.name"))
                    && !Files.getOwner(folder.resolve(FILE)).equals(Files.getOwner(folder));
        } catch (IOException _) {
            return false;
        }
    }
}
