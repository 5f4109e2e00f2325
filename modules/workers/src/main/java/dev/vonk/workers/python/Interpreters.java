package dev.vonk.workers.python;

import dev.vonk.plan.physical.PythonSettings;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Chooses the Python that workers run.
public final class Interpreters {
    private static volatile @Nullable Path jobReport;

    private Interpreters() {}

    /// Names the file in which the job of `vonk submit` writes its Python, and then its import path, a line each.
    public static void followJob(Path report) {
        jobReport = report;
    }

    static String program(PythonSettings settings, String version) {
        return Stream.<Supplier<@Nullable String>>of(
                        settings::program,
                        () -> System.getenv("PYSPARK_PYTHON"),
                        () -> job().stream().findFirst().orElse(null),
                        () -> onPath("python" + version))
                .map(choice -> Objects.requireNonNullElse(choice.get(), ""))
                .filter(choice -> !choice.isEmpty())
                .findFirst()
                .orElse("python3");
    }

    /// Where the job finds its modules, its script's folder first. Pickles refer to them by name.
    static List<String> importPath() {
        return job().stream().skip(1).toList();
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
        for (String folder :
                Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1)) {
            if (Files.isExecutable(Path.of(folder, program))) {
                return program;
            }
        }
        return null;
    }
}
