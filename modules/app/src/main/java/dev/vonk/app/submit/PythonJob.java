package dev.vonk.app.submit;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import dev.vonk.libraries.environment.Environment;
import dev.vonk.libraries.environment.Python;
import dev.vonk.libraries.environment.PythonEnvironment;
import dev.vonk.workers.python.Interpreters;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/// A PySpark script, or the shell. `python/vonk/job.py` takes over in the new process.
final class PythonJob implements JobKind {
    /// Imports our package, and nothing else, from where `VONK_JOB_PACKAGE` says. With `-c`, the current folder
    /// comes first on the path, where its files could hide the modules that we need.
    private static final String START = """
            import os, sys
            sys.path[:] = [os.environ['VONK_JOB_PACKAGE'], *filter(None, sys.path)]
            import vonk
            del sys.path[0], os, sys, vonk
            __import__('vonk.job').job.main()""";

    /// The exit code of a Python that has no client, and so has not started the job.
    private static final int NO_CLIENT = 78;

    @Override
    public int run(Submission job, Engine engine) throws IOException, InterruptedException {
        if (job.mainClass() != null) {
            throw VonkException.unsupported("--class for a job that is no jar");
        }
        Environment packages = Environment.of(engine.settings());
        String program = Objects.requireNonNullElseGet(job.python(), packages::pythonProgram);
        Path report = Files.createTempFile("vonk-job-", ".txt");
        report.toFile().deleteOnExit();
        if (packages.leavesPythonAsItIs()) {
            // Most have a client, and asking first would make them all wait.
            int code = run(job, engine, new PythonEnvironment(program, List.of(), List.of()), report, false);
            if (code != NO_CLIENT || Files.size(report) > 0) {
                return code;
            }
            // Naming the runtime gets its packages, even if Python seems to have a client.
            Settings settings = engine.settings();
            return run(
                    job,
                    engine,
                    Environment.of(settings.with(
                                    Setting.RUNTIME.key(), settings.runtime().name()))
                            .python(program),
                    report,
                    true);
        }
        return run(job, engine, packages.python(program), report, true);
    }

    private static int run(Submission job, Engine engine, PythonEnvironment python, Path report, boolean prepared)
            throws IOException, InterruptedException {
        String program = python.program();
        List<String> command =
                new ArrayList<>(List.of(program, "-c", START, job.file().toString()));
        command.addAll(job.arguments());
        ProcessBuilder process = new ProcessBuilder(command);
        Map<String, String> environment = process.environment();
        python.addTo(environment);
        if (prepared) {
            environment.put("VONK_JOB_PREPARED", "1");
        }
        environment.put("VONK_JOB_PACKAGE", packageLocation().toString());
        environment.put("VONK_JOB_MODULES", attachments(job, Submission.PYTHON_FILES));
        environment.put("VONK_JOB_FILES", attachments(job, Submission.FILES));
        environment.put("VONK_JOB_ARCHIVES", attachments(job, Submission.ARCHIVES));
        // The job and its workers must give a string the same hash.
        environment.putIfAbsent("PYTHONHASHSEED", "0");
        environment.put("VONK_JOB_REPORT", report.toString());
        Interpreters.followJob(report, python.path());
        return JobProcess.run(process, engine, cause -> Python.cannotStart(program, cause));
    }

    /// The jar or folder that holds the package. Python imports from either.
    private static Path packageLocation() {
        String resource = Objects.requireNonNull(PythonJob.class.getResource("/vonk/job.py"))
                .toString();
        return Path.of(URI.create(resource.replaceAll("^jar:|!?/vonk/job[.]py$", "")));
    }

    /// Each file and then its name, a line each.
    private static String attachments(Submission job, String setting) {
        return job.attachments(setting).stream()
                .map(attachment -> attachment.file() + "\n" + attachment.name())
                .collect(Collectors.joining("\n"));
    }
}
