package dev.vonk.app.ui;

import dev.vonk.app.EngineOptions;
import dev.vonk.app.history.LogFolder;
import dev.vonk.app.server.Tokens;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `vonk history`.
@Command(
        name = "history",
        description = "Show earlier runs in the web UI.",
        footer = "%nThe pages need a token: that of " + Tokens.VARIABLE + ", or else a new one, which is printed.")
public final class HistoryCommand implements Callable<Integer> {
    private static final int USUAL_PORT = 18_080;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "Default: 18080, or the next that is free. With 0, any free port.")
    @Nullable
    Integer port;

    @Option(names = "--no-auth", description = "Ask for no token, and so let in every user of this machine.")
    boolean noAuth;

    @Parameters(
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "Where the event logs are. Default: where runs write them, by spark.eventLog.dir.")
    @Nullable
    String folder;

    @Override
    public Integer call() throws InterruptedException {
        LogFolder logs = LogFolder.of(
                folder == null
                        ? new EngineOptions().settings()
                        : Settings.DEFAULTS.with(Setting.EVENT_LOG_FOLDER.key(), folder));
        if (folder != null && !Files.isDirectory(logs.path())) {
            throw VonkException.execution("PATH_NOT_FOUND", "There is no folder " + folder + ".", null);
        }
        String given = System.getenv(Tokens.VARIABLE);
        String token = noAuth ? null : given != null ? given : Tokens.generate();
        WebUi.Options options = new WebUi.Options(port == null ? USUAL_PORT : port, port != null, token, given == null);
        try (WebServer server = WebUi.bind(new Runs.Logged(logs), options)) {
            System.out.println("The history of " + logs.path() + " is at " + options.address(server.port()));
            Thread.sleep(Long.MAX_VALUE);
        }
        return 0;
    }
}
