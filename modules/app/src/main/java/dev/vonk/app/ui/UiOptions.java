package dev.vonk.app.ui;

import dev.vonk.app.history.Recorder;
import dev.vonk.app.server.Tokens;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// Whether and where a command serves the web UI.
public abstract sealed class UiOptions {
    @Option(
            names = "--ui-port",
            paramLabel = "N",
            description = "The web UI's port. Default: 4040, or the next that is free.")
    @Nullable
    Integer port;

    WebUi.Options at(Settings settings, @Nullable String token, boolean tokenIsNew) {
        return new WebUi.Options(
                port == null ? settings.get(Setting.WEB_UI_PORT) : port, port != null, token, tokenIsNew);
    }

    /// A server has it unless it is told otherwise.
    public static final class OfServer extends UiOptions {
        @Option(names = "--no-ui", description = "Serve no web UI.")
        boolean off;

        public Optional<WebUi.Options> wanted(Settings settings, @Nullable String token, boolean tokenIsNew) {
            return off || (port == null && !settings.get(Setting.WEB_UI))
                    ? Optional.empty()
                    : Optional.of(at(settings, token, tokenIsNew));
        }
    }

    /// A job has it on request.
    public static final class OfJob extends UiOptions {
        @Option(names = "--ui", description = "Serve the web UI while the job runs.")
        boolean on;

        /// Standard output is the job's.
        public void start(Recorder recorder, Settings settings) {
            if (on || port != null || (settings.isExplicit(Setting.WEB_UI) && settings.get(Setting.WEB_UI))) {
                WebUi.start(recorder, at(settings, Tokens.ofJob(), true), System.err);
            }
        }
    }
}
