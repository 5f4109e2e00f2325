package dev.vonk.cluster.wire;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.carrier.Node;
import dev.vonk.data.PythonFunction;
import dev.vonk.data.ShippedFile;
import dev.vonk.libraries.UserFolders;
import dev.vonk.libraries.environment.PythonEnvironment;
import dev.vonk.plan.physical.PythonSettings;
import dev.vonk.workers.python.Interpreters;
import dev.vonk.workers.python.RWorkers;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Sends along what Python and R workers need of the driver's machine: the session's artifacts, the modules beside the
/// job's script, and the libraries that Vonk has installed. The interpreter must be the executor's own.
final class WorkerFiles {
    private static final Set<String> DRIVERS_OWN = Set.of(".spills", ".upload", ".keep-working-folder");

    private final boolean isOnOneMachine;
    private final Map<String, Mirror> mirrors = new HashMap<>();

    /// That of the last function. In a plan, as in an RDD's step, it comes before the settings that it runs with.
    private @Nullable PythonFunction function;

    /// @param function with no folder
    private record SentFunction(PythonFunction function, Mirror artifacts) {}

    private record SentSettings(PythonSettings settings, Mirror modules) {}

    WorkerFiles(boolean isOnOneMachine) {
        this.isOnOneMachine = isOnOneMachine;
    }

    /// On the driver.
    Object standIn(Object value) {
        if (value instanceof PythonFunction sent && !sent.folder().isEmpty()) {
            function = sent;
            return isOnOneMachine
                    ? sent
                    : new SentFunction(
                            sent.inFolder(""),
                            mirror(sent.folder(), entry -> !DRIVERS_OWN.contains(String.valueOf(entry.getFileName()))));
        }
        return value instanceof PythonSettings settings && settings.prepared() == null ? prepared(settings) : value;
    }

    private Object prepared(PythonSettings settings) {
        PythonFunction last = requireNonNull(function, "settings come after their function");
        if (last.isR()) {
            List<Path> installed = Stream.of(RWorkers.libraries(settings).split(File.pathSeparator))
                    .map(Path::of)
                    .filter(folder -> folder.startsWith(UserFolders.cache()))
                    .toList();
            return settings.preparedAs(new PythonSettings.Prepared("", shipped(installed), List.of()));
        }
        PythonEnvironment python = Interpreters.environment(settings, last.version());
        List<String> importPath = Interpreters.importPath(settings);
        // Packages that were installed for macOS would hide the executor's own.
        boolean isAlike = isOnOneMachine || System.getProperty("os.name").equals("Linux");
        PythonSettings prepared = settings.preparedAs(new PythonSettings.Prepared(
                python.program(),
                shipped(isAlike ? python.path() : python.libraries()),
                isOnOneMachine ? importPath : List.of()));
        return isOnOneMachine || importPath.isEmpty()
                ? prepared
                : new SentSettings(prepared, mirror(importPath.getFirst(), WorkerFiles::isModule));
    }

    private static List<ShippedFile> shipped(List<Path> folders) {
        return folders.stream().map(ShippedFile::of).toList();
    }

    private static boolean isModule(Path entry) {
        return entry.toString().endsWith(".py") || Files.exists(entry.resolve("__init__.py"));
    }

    private Mirror mirror(String folder, Predicate<Path> wanted) {
        return mirrors.computeIfAbsent(folder, _ -> Mirror.of(Path.of(folder), wanted));
    }

    /// On an executor.
    static Object original(Object sent, Node node) {
        return switch (sent) {
            case SentFunction(PythonFunction function, Mirror artifacts) ->
                function.inFolder(artifacts.open(node).toString());
            case SentSettings(PythonSettings settings, Mirror modules) -> {
                PythonSettings.Prepared prepared = requireNonNull(settings.prepared());
                yield settings.preparedAs(new PythonSettings.Prepared(
                        prepared.program(),
                        prepared.packages(),
                        List.of(modules.open(node).toString())));
            }
            default -> sent;
        };
    }
}
