package dev.vonk.cluster;

import static java.util.Objects.requireNonNull;

import dev.vonk.cluster.carrier.Carrier;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Finds Spark Core: on the class path under `spark-submit`, in `SPARK_HOME`, or else in a Maven repository.
public final class SparkJars {
    public static final String BRIDGE = "dev.vonk.cluster.spark";

    private static final String VERSION = "4.3.0";
    private static final String CARRIER = "SparkCarrier";
    private static final Pattern CORE = Pattern.compile("spark-core_[0-9.]+-([0-9]+)\\.([0-9]+)\\..*\\.jar");

    private SparkJars() {}

    /// Those that Vonk fetches for a kind of cluster.
    public static Library library(Master.Kind kind) {
        List<String> modules = switch (kind) {
            case YARN -> List.of("core", "yarn");
            case KUBERNETES -> List.of("core", "kubernetes");
            case ON_THIS_MACHINE, STANDALONE -> List.of("core");
        };
        return new Library(
                "Apache Spark",
                modules.stream()
                        .map(name -> "org.apache.spark:spark-" + name + "_2.13:" + VERSION)
                        .toList(),
                // For the stores of the history server and the shuffle service, and 70 MB.
                List.of("org.rocksdb:rocksdbjni"),
                BRIDGE);
    }

    static Carrier connect(Master master, Settings settings) {
        Library library = library(master.kind());
        if (SparkJars.class.getResource("/org/apache/spark/SparkEnv.class") != null) {
            return library.instanceIn(
                    requireNonNull(SparkJars.class.getClassLoader()),
                    Carrier.class,
                    CARRIER,
                    master,
                    settings,
                    List.of());
        }
        List<Path> jars = installed(master).orElseGet(library::jars);
        // Spark reads Hadoop's and YARN's settings from its class path.
        Stream<Path> folders = Stream.of("HADOOP_CONF_DIR", "YARN_CONF_DIR")
                .flatMap(name -> Stream.ofNullable(System.getenv(name)))
                .map(Path::of);
        List<Path> all = Stream.concat(jars.stream(), folders).toList();
        library.takeJarsFrom(() -> all);
        return library.instance(Carrier.class, CARRIER, master, settings, jars);
    }

    /// An older Spark cannot run on Java 25. It does not matter, unless it is the cluster's own.
    private static Optional<List<Path>> installed(Master master) {
        String home = System.getenv("SPARK_HOME");
        if (home == null || home.isBlank()) {
            return Optional.empty();
        }
        List<Path> jars = jarsIn(Path.of(home, "jars").toAbsolutePath());
        for (Path jar : jars) {
            Matcher core = CORE.matcher(String.valueOf(jar.getFileName()));
            if (core.matches() && Integer.parseInt(core.group(1)) * 1000 + Integer.parseInt(core.group(2)) >= 4002) {
                return Optional.of(jars);
            }
        }
        if (master.kind() == Master.Kind.STANDALONE) {
            throw VonkException.execution(
                    "CANNOT_CONNECT_TO_CLUSTER",
                    "SPARK_HOME is " + home + ", whose folder jars holds no Spark 4.2 or later, which Java 25 needs."
                            + " Point it at the Spark that " + master.text() + " runs, or unset it if that is "
                            + VERSION + ".",
                    null);
        }
        return Optional.empty();
    }

    private static List<Path> jarsIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException _) {
            return List.of();
        }
    }
}
