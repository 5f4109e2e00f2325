package dev.vonk.workers.python;

import dev.vonk.data.Settings;
import dev.vonk.data.ShippedFile;
import dev.vonk.libraries.environment.Environment;
import dev.vonk.libraries.environment.Programs;
import dev.vonk.libraries.environment.Python;
import dev.vonk.libraries.environment.PythonEnvironment;
import dev.vonk.plan.physical.PythonSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Chooses the Python that workers run, and its packages.
public final class Interpreters {
    private static final Map<List<Object>, PythonEnvironment> PREPARED = new ConcurrentHashMap<>();
    private static volatile List<Path> jobPackages = List.of();
    private static volatile @Nullable Path jobReport;

    private Interpreters() {}

    /// Names the file in which the job of `vonk submit` writes its Python, and then its import path, a line each.
    ///
    /// @param packages the folders that the job has before its Python's own packages. Workers get these, and
    ///     install none.
    public static void followJob(Path report, List<Path> packages) {
        jobPackages = packages;
        jobReport = report;
    }

    /// Under a server, the first worker of a session installs what the session's Python lacks.
    public static PythonEnvironment environment(PythonSettings settings, String version) {
        String program = program(settings, version);
        if (settings.prepared() instanceof PythonSettings.Prepared prepared) {
            return new PythonEnvironment(
                    program, prepared.packages().stream().map(ShippedFile::path).toList(), List.of());
        } else if (jobReport != null) {
            return new PythonEnvironment(program, jobPackages, List.of());
        }
        return PREPARED.computeIfAbsent(List.of(program, version, settings.packages()), _ -> {
            Python python = Python.find(program);
            // The worker itself tells of another version than the client's.
            return version.equals("3." + python.minor())
                    ? Environment.of(new Settings(settings.packages())).python(python)
                    : new PythonEnvironment(program, List.of(), List.of());
        });
    }

    private static String program(PythonSettings settings, String version) {
        return Stream.<Supplier<@Nullable String>>of(
                        settings::program,
                        () -> System.getenv("PYSPARK_PYTHON"),
                        () -> job().stream().findFirst().orElse(null),
                        () -> settings.prepared() instanceof PythonSettings.Prepared prepared
                                ? ifHere(prepared.program())
                                : null,
                        () -> onPath("python" + version))
                .map(choice -> Objects.requireNonNullElse(choice.get(), ""))
                .filter(choice -> !choice.isEmpty())
                .findFirst()
                .orElse("python3");
    }

    /// Where the job finds its modules, its script's folder first. Pickles refer to them by name.
    public static List<String> importPath(PythonSettings settings) {
        return settings.prepared() instanceof PythonSettings.Prepared prepared
                ? prepared.importPath()
                : job().stream().skip(1).toList();
    }

    private static @Nullable String ifHere(String program) {
        return program.contains("/") && Files.isExecutable(Path.of(program)) ? program : onPath(program);
    }

    private static List<String> job() {
        Path report = jobReport;
        try {
            return report == null ? List.of() : Files.readAllLines(report);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable String onPath(String program) {
        return Programs.isOnPath(program) ? program : null;
    }
}
