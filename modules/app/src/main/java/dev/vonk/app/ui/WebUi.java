package dev.vonk.app.ui;

import dev.vonk.app.history.Recorder;
import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.io.PrintStream;
import java.net.BindException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Starts web servers.
public final class WebUi {
    private static final int HIGHEST_PORT = 65_535;
    /// As many as Spark tries.
    private static final int PORTS_TO_TRY = 17;
    /// Leaves the cores to the Connect server and its first query.
    private static final Duration HEAD_START = Duration.ofSeconds(1);

    /// @param port the first to try. With 0, any free one.
    /// @param exact whether no other port will do
    /// @param tokenIsNew a token that the user chose may outlive this run, so it is never printed
    public record Options(int port, boolean exact, @Nullable String token, boolean tokenIsNew) {
        public Options {
            if (port < 0 || port > HIGHEST_PORT) {
                throw cannotStart("The web UI's port must be a number from 0 to 65535.", null);
            } else if (token != null && token.isBlank()) {
                throw cannotStart("The token is empty.", null);
            }
        }

        /// A browser does not send what follows `#`, so the token reaches no log of requests.
        String address(int boundPort) {
            return withoutToken(boundPort) + (token != null && tokenIsNew ? "#token=" + token : "");
        }

        @Override
        public String toString() {
            return "port " + port;
        }
    }

    private static volatile @Nullable String address;

    private WebUi() {}

    /// That of this process's pages, if they have started. It has no token, as jobs print it.
    public static Optional<String> address() {
        return Optional.ofNullable(address);
    }

    /// Serves the run of this process until it exits, and prints the address.
    public static void start(Recorder recorder, Options options, PrintStream out) {
        recorder.listen();
        int port = bind(new Runs.Live(recorder), options).port();
        address = withoutToken(port);
        out.println("The web UI is at " + options.address(port));
    }

    /// As [#start], in a moment and on another thread. Jobs go on if it fails.
    public static void startSoon(Recorder recorder, Options options, PrintStream out) {
        Thread.ofPlatform().name("vonk-web").daemon().start(() -> {
            try {
                Thread.sleep(HEAD_START);
                start(recorder, options, out);
            } catch (VonkException e) {
                System.err.println(e.reason());
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        });
    }

    static WebServer bind(Runs runs, Options options) {
        for (int port = options.port; ; ) {
            try {
                return new WebServer(runs, port, options.token);
            } catch (IOException e) {
                if (options.exact || port == 0 || !(e instanceof BindException)) {
                    throw cannotStart("The web UI cannot listen on port " + port + ": " + e.getMessage() + ".", e);
                }
                port = port + 1 < options.port + PORTS_TO_TRY && port < HIGHEST_PORT ? port + 1 : 0;
            }
        }
    }

    private static String withoutToken(int port) {
        return "http://" + WebServer.HOST + ":" + port + "/";
    }

    private static VonkException cannotStart(String reason, @Nullable Throwable cause) {
        return new VonkException(VonkException.Kind.ILLEGAL_ARGUMENT, "CANNOT_START_SERVER", reason, cause);
    }
}
