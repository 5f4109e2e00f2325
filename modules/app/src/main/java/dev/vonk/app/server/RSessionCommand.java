package dev.vonk.app.server;

import dev.vonk.app.EngineOptions;
import dev.vonk.connect.RServer;
import dev.vonk.data.Setting;
import dev.vonk.engine.Engine;
import dev.vonk.libraries.environment.Environment;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jline.utils.Signals;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/// What `sparkR.session()` starts in a plain R session: a server that prints its address, and ends when R has left.
@Command(name = "r-session", hidden = true)
public final class RSessionCommand implements Callable<Integer> {
    @Mixin
    EngineOptions options = new EngineOptions();

    @Override
    public Integer call() throws InterruptedException {
        // Ctrl-C at R's terminal reaches this process too. R says what it should stop.
        Signals.register("INT", () -> {});
        try (Engine engine = options.startEngine();
                RServer server = RServer.start(engine, 0, Tokens.generate())) {
            // R puts these on its own path, from where its workers have them.
            Environment packages = Environment.of(engine.settings());
            if (packages.hasRLibraries()) {
                packages.rLibraries(engine.settings().get(Setting.R_PROGRAM))
                        .forEach(folder -> System.out.println("library " + folder));
            }
            System.out.println(server.address(true));
            server.awaitOneSession(Duration.ofMinutes(1));
        }
        return 0;
    }
}
