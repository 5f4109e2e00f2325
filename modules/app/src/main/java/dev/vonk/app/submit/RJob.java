package dev.vonk.app.submit;

import dev.vonk.app.server.Tokens;
import dev.vonk.connect.RServer;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import dev.vonk.libraries.environment.Environment;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A SparkR script, which Rscript runs with our packages first on its library path.
final class RJob implements JobKind {
    @Override
    public int run(Submission job, Engine engine) throws IOException, InterruptedException {
        if (job.mainClass() != null) {
            throw VonkException.unsupported("--class for a job that is no jar");
        }
        if (!job.attachments(Submission.FILES).isEmpty()
                || !job.attachments(Submission.ARCHIVES).isEmpty()) {
            throw VonkException.unsupported("--files and --archives for an R job");
        }
        Map<String, String> conf = engine.settings().values();
        String program = conf.getOrDefault("spark.r.driver.command", conf.getOrDefault("spark.r.command", "Rscript"));
        List<Path> packages = Environment.of(engine.settings()).rLibraries(program);
        Path home = RPackages.installedFor(program, packages);
        List<String> command = new ArrayList<>(List.of(program, job.file().toString()));
        command.addAll(job.arguments());
        ProcessBuilder process = new ProcessBuilder(command).inheritIO();
        Map<String, String> environment = process.environment();
        // SparkR's manual has scripts load it from R/lib under SPARK_HOME.
        environment.put("SPARK_HOME", home.toString());
        String libraries = Stream.concat(Stream.of(home.resolve(RPackages.LIBRARY)), packages.stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        environment.merge("R_LIBS", libraries, (own, ours) -> ours + File.pathSeparator + own);
        try (RServer server = RServer.start(engine, 0, Tokens.ofJob())) {
            // From R's own small start, half the time of a large `collect` goes into collections that grow the heap.
            environment.putIfAbsent("R_VSIZE", "256M");
            environment.put(RServer.VARIABLE, server.address(true));
            return JobProcess.await(process, cause -> RPackages.cannotStart(program, cause));
        }
    }
}
