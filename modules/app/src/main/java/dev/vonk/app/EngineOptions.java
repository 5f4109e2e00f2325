package dev.vonk.app;

import dev.vonk.app.system.Sweeper;
import dev.vonk.data.Settings;
import dev.vonk.engine.Engine;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The options that every command has.
public final class EngineOptions {
    static final String STACK_TRACE = "--stack-trace";

    @Option(
            names = {"--conf", "-c"},
            paramLabel = "KEY=VALUE",
            description = "A Spark setting. May be repeated.")
    Map<String, String> conf = new LinkedHashMap<>();

    /// The launcher reads this one, as the heap's size is fixed before Java starts.
    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description =
                    "The most memory that the process uses, such as 512m or 8g. Default: about three quarters of the machine's.")
    @Nullable
    String memory;

    @Option(names = STACK_TRACE, description = "Print Java's stack trace with an error.")
    boolean stackTrace;

    public Engine startEngine() {
        Settings settings = Settings.DEFAULTS;
        for (Map.Entry<String, String> entry : conf.entrySet()) {
            settings = settings.with(entry.getKey(), entry.getValue());
        }
        Engine engine = new Engine(settings);
        engine.whenIdle(new Sweeper());
        return engine;
    }

    /// The settings that the engine will start with, for a command to add to.
    public Map<String, String> conf() {
        return conf;
    }

    public boolean stackTrace() {
        return stackTrace;
    }
}
