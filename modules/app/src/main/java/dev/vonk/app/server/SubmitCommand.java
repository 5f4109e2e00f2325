package dev.vonk.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.app.EngineOptions;
import dev.vonk.app.system.Failures;
import dev.vonk.app.system.Posix;
import dev.vonk.connect.ConnectServer;
import dev.vonk.connect.ServerOptions;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import dev.vonk.workers.python.Interpreters;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `vonk submit`: a server in this process, for one Python job alone.
@Command(name = "submit", description = "Run a PySpark job.", modelTransformer = SubmitCommand.OptionsFirst.class)
public final class SubmitCommand implements Callable<Integer> {
    private static final String RUN_RUNNER = "import os; exec(os.environ['VONK_JOB_RUNNER'])";

    @Option(
            names = "--python",
            paramLabel = "PROGRAM",
            description = "Default: PYSPARK_DRIVER_PYTHON, PYSPARK_PYTHON or python3.")
    @Nullable
    String python;

    @Mixin
    EngineOptions options = new EngineOptions();

    @Parameters(index = "0", paramLabel = "SCRIPT", description = "The job's Python file.")
    Path script = Path.of("");

    @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "Passed on to the job.")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        requireScript();
        String token = Tokens.generate();
        try (Engine engine = options.startEngine();
                ConnectServer server = ConnectServer.start(
                        engine, new ServerOptions(InetAddress.getLoopbackAddress(), 0, token, null))) {
            Process job = start("sc://localhost:" + server.port() + "/;token=" + token);
            passOnSignals(job);
            return job.waitFor();
        }
    }

    private void requireScript() {
        if (script.toString().endsWith(".jar")) {
            throw VonkException.unsupported("submitting a jar");
        }
        try {
            script.getFileSystem().provider().checkAccess(script, AccessMode.READ);
        } catch (IOException e) {
            throw Failures.cannotRead(script.toString(), e);
        }
    }

    private Process start(String address) throws IOException {
        String program = Stream.of(python, System.getenv("PYSPARK_DRIVER_PYTHON"), System.getenv("PYSPARK_PYTHON"))
                .filter(choice -> choice != null && !choice.isEmpty())
                .findFirst()
                .orElse("python3");
        List<String> command = new ArrayList<>(List.of(program, "-c", RUN_RUNNER, script.toString()));
        command.addAll(arguments);
        ProcessBuilder job = new ProcessBuilder(command).inheritIO();
        Map<String, String> environment = job.environment();
        environment.put("VONK_JOB_RUNNER", runner());
        Path report = Files.createTempFile("vonk-job-", ".txt");
        report.toFile().deleteOnExit();
        environment.put("VONK_JOB_REPORT", report.toString());
        Interpreters.followJob(report);
        // The token is not among the arguments, which every user of the machine can read.
        environment.put("SPARK_REMOTE", address);
        // gRPC would send even a call to this machine through the user's proxy.
        String direct = environment.getOrDefault("no_grpc_proxy", environment.get("no_proxy"));
        environment.put("no_grpc_proxy", direct == null ? "localhost" : direct + ",localhost");
        try {
            return job.start();
        } catch (IOException e) {
            throw VonkException.execution(
                    "CANNOT_START_PYTHON",
                    "Vonk cannot run " + program + ". Install Python 3.10 or later, or name yours with --python.",
                    e);
        }
    }

    private static String runner() throws IOException {
        try (InputStream source = Objects.requireNonNull(SubmitCommand.class.getResourceAsStream("run_job.py"))) {
            return new String(source.readAllBytes(), UTF_8);
        }
    }

    /// The job decides what a signal means, and the server stays up for whatever it then does.
    private static void passOnSignals(Process job) {
        Signals.register("TERM", job::destroy);
        Signals.register("HUP", job::destroy);
        Signals.register("INT", () -> {
            // A terminal has sent Ctrl-C to the job already, and a second one would break off its cleaning up.
            if (IntStream.rangeClosed(Posix.STANDARD_INPUT, Posix.STANDARD_ERROR)
                    .noneMatch(Posix::isTerminal)) {
                Posix.interrupt(job);
            }
        });
    }

    /// All that follows the script is the script's, even if it looks like an option of ours.
    static final class OptionsFirst implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            command.parser().stopAtPositional(true);
            return command;
        }
    }
}
