package dev.vonk.workers.python;

import dev.vonk.data.Settings;
import dev.vonk.data.ShippedFile;
import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.environment.Environment;
import dev.vonk.libraries.environment.Programs;
import dev.vonk.plan.physical.PythonSettings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Starts R workers. They get their program from us, so a machine needs only R and its `arrow` package.
public final class RWorkers {
    private static final String RESOURCES = "/dev/vonk/workers/r/";
    /// The worker converts values with the same code as the client.
    private static final Map<String, String> SOURCES = Map.of(
            "VONK_WORKER_FRAMES", "/vonk/R/frames.R",
            "VONK_WORKER_VALUES", "/vonk/R/values.R",
            "VONK_WORKER_TASKS", RESOURCES + "worker.R");

    private static final Map<List<Object>, List<Path>> INSTALLED = new ConcurrentHashMap<>();

    private RWorkers() {}

    /// The client's library path, behind the session's own libraries, which a server installs on first use.
    public static String libraries(PythonSettings settings) {
        String client = settings.conversions().getOrDefault("libraries", "");
        Settings chosen = new Settings(settings.packages());
        if (settings.prepared() != null || !Environment.of(chosen).hasRLibraries()) {
            return client;
        }
        List<Path> own = INSTALLED.computeIfAbsent(
                List.of(settings.program(), chosen), _ -> Environment.of(chosen).rLibraries(settings.program()));
        return Stream.concat(own.stream().map(Path::toString), Stream.of(client.split(File.pathSeparator, -1)))
                .distinct()
                .collect(Collectors.joining(File.pathSeparator));
    }

    static WorkerPool.Key key(PythonSettings settings, String version) {
        List<ShippedFile> sent =
                settings.prepared() instanceof PythonSettings.Prepared prepared ? prepared.packages() : List.of();
        return new WorkerPool.Key(
                Language.R,
                settings.program(),
                version,
                Stream.concat(sent.stream().map(ShippedFile::location), Stream.of(libraries(settings)))
                        .collect(Collectors.joining(File.pathSeparator)),
                List.of(),
                List.of());
    }

    static Process start(WorkerPool.Key key) {
        ProcessBuilder builder = new ProcessBuilder(
                        "bash", "-c", "eval \"$VONK_WORKER_SUPERVISOR\"", "vonk-r-worker", key.program())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        Map<String, String> environment = builder.environment();
        environment.put("VONK_WORKER_SUPERVISOR", Programs.source(RWorkers.class, RESOURCES + "supervise.sh"));
        SOURCES.forEach((name, source) -> environment.put(name, Programs.source(RWorkers.class, source)));
        if (!key.folder().isEmpty()) {
            environment.put("R_LIBS", key.folder());
        }
        // There is a worker for each core already.
        environment.putIfAbsent("OMP_NUM_THREADS", "1");
        try {
            return builder.start();
        } catch (IOException e) {
            throw VonkException.execution("CANNOT_START_R", "Vonk cannot run bash, which starts its R workers.", e);
        }
    }
}
