package dev.vonk.app.submit;

import dev.vonk.engine.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/// How the jobs of one language are run.
interface JobKind {
    /// Adds to the job's settings, before the engine starts with them.
    default void prepare(Submission job) {}

    /// Returns the job's exit code.
    int run(Submission job, Engine engine) throws IOException, InterruptedException;

    /// A Python script need not have an extension, and may be a pipe.
    static JobKind of(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "jar" -> new JarJob();
            case "sql" -> new SqlJob();
            case "r" -> new RJob();
            default -> new PythonJob();
        };
    }
}
