package dev.vonk.app.submit;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import dev.vonk.workers.jvm.SparkClient;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/// Runs a jar that was built against Spark, with Spark's Connect client in place of Spark. It gets a JVM of its own,
/// as the client needs flags that ours lacks, and has classes of the same names as our protocol's.
final class ClientProcess {
    private static final List<String> FLAGS = List.of(
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
            "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-Dorg.sparkproject.io.netty.noUnsafe=false",
            "-XX:-UsePerfData");

    private ClientProcess() {}

    static int run(String main, List<Path> jars, List<String> arguments, Engine engine)
            throws IOException, InterruptedException {
        List<Path> client = SparkClient.pinned(engine.settings()).library().jars();
        Path starter = Files.createTempFile("vonk-job-", ".jar");
        try {
            writeStarter(starter);
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            command.addAll(FLAGS);
            Stream.of(engine.settings()
                            .lookUp("spark.driver.extraJavaOptions")
                            .orElse("")
                            .split("\\s+", -1))
                    .filter(option -> !option.isEmpty())
                    .forEach(command::add);
            // Ours comes last, so that the job's own settings for logging win.
            String classPath = Stream.of(client, jars, List.of(starter))
                    .flatMap(List::stream)
                    .map(Path::toString)
                    .collect(joining(File.pathSeparator));
            command.addAll(List.of("-cp", classPath, JobMain.class.getName(), main));
            command.addAll(arguments);
            return JobProcess.run(
                    new ProcessBuilder(command),
                    engine,
                    e -> VonkException.execution("CANNOT_SUBMIT_JAR", "Vonk cannot start Java: " + e.getMessage(), e));
        } finally {
            Files.deleteIfExists(starter);
        }
    }

    private static void writeStarter(Path jar) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            copy("JobMain.class", JobMain.class.getName().replace('.', '/') + ".class", out);
            copy("client-log4j2.properties", "log4j2.properties", out);
        }
    }

    private static void copy(String resource, String name, ZipOutputStream out) throws IOException {
        out.putNextEntry(new ZipEntry(name));
        try (InputStream in = Objects.requireNonNull(JobMain.class.getResourceAsStream(resource))) {
            in.transferTo(out);
        }
    }
}
