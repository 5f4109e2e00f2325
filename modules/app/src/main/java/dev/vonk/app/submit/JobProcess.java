package dev.vonk.app.submit;

import dev.vonk.app.server.Tokens;
import dev.vonk.app.system.Posix;
import dev.vonk.app.ui.WebUi;
import dev.vonk.connect.ConnectServer;
import dev.vonk.connect.ServerOptions;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import java.io.IOException;
import java.net.InetAddress;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jline.utils.Signals;

/// A job that is a process of its own, and the client of a Connect server that serves it alone.
final class JobProcess {
    private JobProcess() {}

    /// Runs the process on this terminal, with the server's address in `SPARK_REMOTE`, and returns its exit code.
    static int run(ProcessBuilder job, Engine engine, Function<IOException, VonkException> cannotStart)
            throws IOException, InterruptedException {
        String token = Tokens.ofJob();
        try (ConnectServer server =
                ConnectServer.start(engine, new ServerOptions(InetAddress.getLoopbackAddress(), 0, token, null))) {
            Map<String, String> environment = job.inheritIO().environment();
            // The token is not among the arguments, which every user of the machine can read.
            environment.put("SPARK_REMOTE", "sc://localhost:" + server.port() + "/;token=" + token);
            WebUi.address().ifPresent(address -> environment.put("VONK_UI_URL", address));
            // gRPC would send even a call to this machine through the user's proxy.
            String direct = environment.getOrDefault("no_grpc_proxy", environment.get("no_proxy"));
            environment.put("no_grpc_proxy", direct == null ? "localhost" : direct + ",localhost");
            return await(job, cannotStart);
        }
    }

    /// Starts the process, and returns its exit code.
    static int await(ProcessBuilder job, Function<IOException, VonkException> cannotStart) throws InterruptedException {
        Process process;
        try {
            process = job.start();
        } catch (IOException e) {
            throw cannotStart.apply(e);
        }
        passOnSignals(process);
        return process.waitFor();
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
}
