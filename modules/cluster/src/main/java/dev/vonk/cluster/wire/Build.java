package dev.vonk.cluster.wire;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.vector.Batch;
import dev.vonk.delta.write.DataTarget;
import dev.vonk.engine.rdd.task.Task;
import dev.vonk.exec.task.PlanCodec;
import dev.vonk.formats.storage.Location;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.workers.python.PythonWorkers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
/// Tells builds of Vonk apart. Plans and blocks mean nothing to any build but the one that wrote them.

public final class Build {
    /// One from each module whose classes tasks run.
    private static final List<Class<?>> MARKERS = List.of(
            Batch.class,
            PhysicalPlan.class,
            Evaluator.class,
            PlanCodec.class,
            PythonWorkers.class,
            Location.class,
            DataTarget.class,
            Task.class,
            Build.class);

    private static final long FINGERPRINT = MARKERS.stream()
            .map(ClassPath::sourceOf)
            .distinct()
            .mapToLong(Build::sumOfClasses)
            .sum();

    private Build() {}

    public static long fingerprint() {
        return FINGERPRINT;
    }

    public static void require(long fingerprint, String executor) {
        if (fingerprint != FINGERPRINT) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "EXECUTOR_BUILD_MISMATCH",
                    "Executor " + executor + " has another build of Vonk than the driver, from "
                            + MARKERS.stream()
                                    .map(ClassPath::sourceOf)
                                    .distinct()
                                    .toList()
                            + ". The driver sends its own, so remove that one from the executors' class path (Spark's"
                            + " jars folder, the image or spark.executor.extraClassPath), or replace it with the"
                            + " driver's.");
        }
    }

    /// The same for a folder as for a jar that was made of it.
    private static long sumOfClasses(Path source) {
        try {
            if (!Files.isDirectory(source)) {
                try (ZipFile jar = new ZipFile(source.toFile())) {
                    return jar.stream()
                            .filter(entry -> entry.getName().endsWith(".class"))
                            .mapToLong(ZipEntry::getCrc)
                            .sum();
                }
            }
            long sum = 0;
            for (Path file : Archives.files(source)) {
                if (file.toString().endsWith(".class")) {
                    CRC32 checksum = new CRC32();
                    checksum.update(Files.readAllBytes(file));
                    sum += checksum.getValue();
                }
            }
            return sum;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
