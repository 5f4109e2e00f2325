package dev.vonk.app.submit;

import dev.vonk.app.EngineOptions;
import dev.vonk.app.system.Failures;
import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.nio.file.AccessMode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A job, and what the command line says of it.
///
/// @param file empty for a shell
/// @param options whose settings include those that flags such as `--name` and `--jars` stand for
record Submission(
        Path file,
        List<String> arguments,
        @Nullable String mainClass,
        @Nullable String python,
        EngineOptions options) {
    static final String PYTHON_FILES = "spark.submit.pyFiles";
    static final String FILES = "spark.files";
    static final String ARCHIVES = "spark.archives";
    static final String JARS = "spark.jars";

    /// A file that goes with the job.
    ///
    /// @param name what the job knows it by: the file's own name, or what follows it after `#`
    record Attachment(Path file, String name) {}

    /// The files that one of the settings above lists.
    List<Attachment> attachments(String setting) {
        return Stream.of(options.settings().values().getOrDefault(setting, "").split(",", -1))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .map(Submission::attachment)
                .toList();
    }

    static Path readable(String location) {
        String name = location.replaceFirst("^(file|local):(//)?(?=/)", "");
        if (name.matches("[a-zA-Z][a-zA-Z0-9+.-]*://.*")) {
            throw VonkException.unsupported("submitting " + location + ", which is not on this machine,");
        }
        Path file = Path.of(name);
        try {
            file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
        } catch (IOException e) {
            throw Failures.cannotRead(name, e);
        }
        return file;
    }

    private static Attachment attachment(String entry) {
        String[] parts = entry.split("#", 2);
        Path file = readable(parts[0]).toAbsolutePath().normalize();
        return new Attachment(file, parts.length == 2 ? parts[1] : String.valueOf(file.getFileName()));
    }
}
