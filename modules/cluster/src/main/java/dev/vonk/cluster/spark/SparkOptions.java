package dev.vonk.cluster.spark;

import dev.vonk.cluster.Master;
import dev.vonk.cluster.wire.Archives;
import dev.vonk.cluster.wire.ClassPath;
import dev.vonk.data.Limits;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.exec.JvmOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.SparkConf;

/// Spark's settings for our application: the user's, over defaults that suit Vonk.
final class SparkOptions {
    /// These mean something to Vonk itself, and Spark must not act on them too.
    private static final Pattern OURS = Pattern.compile(
            "spark\\.(sql|vonk|connect|databricks|ui|eventLog|history|jars|submit)(\\..*)?|spark\\.(files|archives)");

    private static final Map<String, String> DEFAULTS = Map.of(
            "spark.app.name", "Vonk",
            // A task goes to the executor whose cache holds its data if that has a free slot, and otherwise waits for
            // none.
            "spark.locality.wait", "0",
            // Operators count their memory in our pool, which is half of the heap. Spark's holds broadcasts and RDDs.
            "spark.memory.fraction", "0.3",
            "spark.driver.maxResultSize", "0",
            "spark.rpc.message.maxSize", "1024",
            "spark.task.maxDirectResultSize", "8m",
            "spark.log.level", "WARN",
            "spark.executor.syncLogLevel.enabled", "true");

    /// What Spark's tasks spend their time in is ours. Spark's own code runs once for each, as our planner does
    /// for a query.
    private static final List<String> PACKAGES_RUN_ONCE =
            List.of("org/apache/", "org/sparkproject/", "scala/", "io/netty/", "java/io/Object");

    private SparkOptions() {}

    static SparkConf of(Master master, Settings settings) {
        SparkConf conf = new SparkConf(true);
        settings.values().forEach((key, value) -> {
            if (key.startsWith("spark.") && !OURS.matcher(key).matches()) {
                conf.set(key, value);
            }
        });
        refuseUnsupported(conf);
        DEFAULTS.forEach(conf::setIfMissing);
        // A barrier stage that waits for a lost executor's successor starts as soon as that is there.
        conf.setIfMissing("spark.scheduler.barrier.maxConcurrentTasksCheck.interval", "1s")
                .setIfMissing("spark.scheduler.barrier.maxConcurrentTasksCheck.maxFailures", "600");
        conf.setMaster(master.text())
                .set("spark.ui.enabled", "false")
                .set("spark.ui.showConsoleProgress", "false")
                .set("spark.eventLog.enabled", "false");
        conf.set(
                "spark.executor.defaultJavaOptions",
                String.join(" ", executorFlags(master, conf)) + " "
                        + conf.get("spark.executor.defaultJavaOptions", ""));
        return conf;
    }

    private static void refuseUnsupported(SparkConf conf) {
        // Our blocks and spills would lie on the executors' disks unencrypted, or never reach the other shuffle.
        for (String key : List.of("spark.io.encryption.enabled", "spark.shuffle.push.enabled")) {
            if (conf.getBoolean(key, false)) {
                throw VonkException.unsupported("the setting " + key + "=true");
            }
        }
        String manager = conf.get("spark.shuffle.manager", "sort");
        if (!manager.matches("(?i)(tungsten-)?sort|.*\\.SortShuffleManager")) {
            throw VonkException.unsupported("the shuffle manager " + manager);
        }
    }

    private static List<String> executorFlags(Master master, SparkConf conf) {
        boolean linux = master.kind() != Master.Kind.ON_THIS_MACHINE
                || System.getProperty("os.name").equals("Linux");
        // A Java that is too old must get far enough to say so.
        List<String> flags = new ArrayList<>(List.of("-XX:+IgnoreUnrecognizedVMOptions", "-Xss" + Limits.STACK_BYTES));
        flags.addAll(JvmOptions.of(linux));
        PACKAGES_RUN_ONCE.forEach(name -> flags.add("-XX:CompileCommand=MaxNodeLimit," + name + "*.*,1"));
        String given = conf.get("spark.executor.defaultJavaOptions", "") + " "
                + conf.get("spark.executor.extraJavaOptions", "");
        if (Pattern.compile("-XX:\\+Use\\w+GC").matcher(given).find()) {
            flags.removeIf(flag -> flag.matches(".*(ParallelGC|Tenure|SurvivorRatio).*"));
        }
        return flags;
    }

    /// Executors get the driver's class path, ahead of their own, so that neither Spark's libraries nor ours stand
    /// in for the other's.
    ///
    /// @param sparkJars none if Spark is on the class path itself, and `spark-submit` sends what the job needs
    static void sendClassPath(SparkConf conf, Master master, List<Path> sparkJars, Path folder) throws IOException {
        List<String> jars = new ArrayList<>(List.of(conf.get("spark.jars", "").split(",")));
        jars.removeIf(String::isBlank);
        if (sparkJars.isEmpty()) {
            Path ours = ClassPath.sourceOf(SparkOptions.class);
            if (jars.stream().noneMatch(jar -> jar.endsWith("/" + ours.getFileName()))) {
                jars.add(ours.toUri().toString());
            }
        } else {
            // Spark's own must serve both sides of the adapter.
            List<Path> entries = ClassPath.ours().stream()
                    .filter(entry -> !String.valueOf(entry.getFileName())
                            .matches("(slf4j-|scala-(library|reflect)|spark-\\w+.*_2\\.13).*\\.jar"))
                    .toList();
            List<Path> sent = master.kind() == Master.Kind.ON_THIS_MACHINE
                    ? List.of(pointerTo(entries, folder))
                    : asJars(entries, folder);
            sent.forEach(jar -> jars.add(jar.toUri().toString()));
            conf.setIfMissing("spark.executor.userClassPathFirst", "true");
            if (master.kind() == Master.Kind.YARN && !conf.contains("spark.yarn.archive")) {
                conf.setIfMissing(
                        "spark.yarn.jars",
                        sparkJars.stream().map(jar -> jar.toUri().toString()).collect(Collectors.joining(",")));
            }
        }
        conf.set("spark.jars", String.join(",", jars));
    }

    /// A jar that only names the others.
    private static Path pointerTo(List<Path> entries, Path folder) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        entries.stream().map(entry -> entry.toUri().toString()).collect(Collectors.joining(" ")));
        Path jar = folder.resolve("vonk-class-path.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return jar;
    }

    /// Spark sends only files, and only one of each name.
    private static List<Path> asJars(List<Path> entries, Path folder) throws IOException {
        List<Path> jars = new ArrayList<>();
        for (Path entry : entries) {
            Path jar = folder.resolve("vonk-" + jars.size() + ".jar");
            if (Files.isDirectory(entry)) {
                Archives.pack(entry, entry, jar);
            } else {
                Files.copy(entry, jar);
            }
            jars.add(jar);
        }
        return jars;
    }
}
