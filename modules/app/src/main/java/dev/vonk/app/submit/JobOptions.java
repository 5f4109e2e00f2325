package dev.vonk.app.submit;

import dev.vonk.app.EngineOptions;
import dev.vonk.data.error.VonkException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The flags of `spark-submit`. As there, each stands for a setting, and wins over `--conf`, which wins over the
/// properties file.
final class JobOptions {
    private final Map<String, String> flags = new LinkedHashMap<>();

    @Option(
            names = "--python",
            paramLabel = "PROGRAM",
            description = "Default: PYSPARK_DRIVER_PYTHON, PYSPARK_PYTHON or python3.")
    @Nullable
    String python;

    @Option(names = "--name", paramLabel = "NAME", description = "The application's name.")
    void name(String name) {
        flags.put("spark.app.name", name);
    }

    @Option(names = "--py-files", paramLabel = "FILES", description = ".py, .zip, .egg or .whl files to import from.")
    void pythonFiles(String files) {
        flags.put(Submission.PYTHON_FILES, files);
    }

    @Option(names = "--files", paramLabel = "FILES", description = "Files for the working folder of the tasks.")
    void files(String files) {
        flags.put(Submission.FILES, files);
    }

    @Option(names = "--archives", paramLabel = "FILES", description = "Archives to unpack into that folder.")
    void archives(String files) {
        flags.put(Submission.ARCHIVES, files);
    }

    @Option(names = "--jars", paramLabel = "FILES", description = "More jars. Commas separate the files of a list.")
    void jars(String files) {
        flags.put(Submission.JARS, files);
    }

    @Option(names = "--deploy-mode", paramLabel = "MODE", description = "Only client: the job runs on this machine.")
    void deployMode(String mode) {
        flags.put("spark.submit.deployMode", mode);
    }

    /// The launcher reads this one too.
    @Option(names = "--driver-memory", paramLabel = "SIZE", description = "Another name for --memory.")
    void driverMemory(String size) {
        flags.put("spark.driver.memory", size);
    }

    @Option(names = "--driver-cores", paramLabel = "N", hidden = true)
    void driverCores(int cores) {
        flags.put("spark.driver.cores", String.valueOf(cores));
    }

    @Option(names = "--executor-memory", paramLabel = "SIZE", description = "On a cluster: memory for each executor.")
    void executorMemory(String size) {
        flags.put("spark.executor.memory", size);
    }

    @Option(names = "--executor-cores", paramLabel = "N", description = "On a cluster: cores for each executor.")
    void executorCores(int cores) {
        flags.put("spark.executor.cores", String.valueOf(cores));
    }

    @Option(names = "--num-executors", paramLabel = "N", description = "On a cluster: how many executors.")
    void executors(int count) {
        flags.put("spark.executor.instances", String.valueOf(count));
    }

    @Option(names = "--total-executor-cores", paramLabel = "N", description = "On a cluster: cores in all.")
    void totalCores(int cores) {
        flags.put("spark.cores.max", String.valueOf(cores));
    }

    @Option(names = "--queue", paramLabel = "NAME", description = "On YARN: the queue.")
    void queue(String name) {
        flags.put("spark.yarn.queue", name);
    }

    void applyTo(EngineOptions options) {
        Map<String, String> conf = options.conf();
        conf.putAll(flags);
        String mode = conf.getOrDefault("spark.submit.deployMode", "client");
        if (!mode.equals("client")) {
            throw VonkException.unsupported("the deploy mode " + mode);
        }
    }
}
