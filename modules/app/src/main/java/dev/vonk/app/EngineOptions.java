package dev.vonk.app;

import dev.vonk.app.history.Recorder;
import dev.vonk.app.system.Failures;
import dev.vonk.app.system.Sweeper;
import dev.vonk.app.system.TextInput;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.engine.Engine;
import dev.vonk.libraries.environment.Environment;
import dev.vonk.libraries.environment.Libraries;
import dev.vonk.libraries.workspace.Workspace;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/// The options that every command has.
public final class EngineOptions {
    static final String STACK_TRACE = "--stack-trace";

    @Option(
            names = {"--conf", "-c"},
            paramLabel = "KEY=VALUE",
            description = "A Spark setting. May be repeated.")
    Map<String, String> conf = new LinkedHashMap<>();

    @Option(names = "--properties-file", paramLabel = "FILE", description = "Settings, as in spark-defaults.conf.")
    @Nullable
    Path propertiesFile;

    /// The launcher reads this one, as the heap's size is fixed before Java starts.
    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            description =
                    "The most memory that the process uses, such as 512m or 8g. Default: about three quarters of the machine's.")
    @Nullable
    String memory;

    @Option(
            names = "--master",
            paramLabel = "CLUSTER",
            description =
                    "spark://HOST:PORT, yarn, k8s://HOST:PORT or local-cluster[WORKERS,CORES,MEGABYTES]. Default: this process.")
    @Nullable
    String master;

    @Option(names = "--runtime", paramLabel = "RUNTIME", description = "In place of the workspace's, or of 2.0.")
    @Nullable
    String runtime;

    @Option(
            names = "--packages",
            paramLabel = "LIBRARIES",
            description = "More libraries, as 'vonk library add' takes them, with commas between them.")
    List<String> packages = new ArrayList<>();

    @Option(names = STACK_TRACE, description = "Print Java's stack trace with an error.")
    boolean stackTrace;

    private final Set<String> reported = ConcurrentHashMap.newKeySet();

    @Spec(Spec.Target.MIXEE)
    CommandSpec command = CommandSpec.create();

    private @Nullable Recorder recorder;

    public Engine startEngine() {
        return startEngine(command.name());
    }

    /// `title` says in the event log what the run is.
    public Engine startEngine(String title) {
        Settings settings = settings();
        if (!packages.isEmpty()) {
            // A mistake in them should show before the job has done half of its work.
            var _ = Environment.of(settings).javaLibraries();
        }
        Engine engine = new Engine(settings);
        engine.whenIdle(new Sweeper(engine::isIdle));
        // A one-line query would take noticeably longer if it waited for its log.
        recorder = new Recorder(engine, title, !title.equals("sql") || settings.isExplicit(Setting.EVENT_LOG));
        return engine;
    }

    /// That of the engine that has been started.
    public Recorder recorder() {
        return Objects.requireNonNull(recorder);
    }

    /// The workspace's, as it is now, with the command line's over them.
    public Settings settings() {
        Map<String, String> given = new LinkedHashMap<>(conf());
        if (runtime != null) {
            given.put(Setting.RUNTIME.key(), runtime);
        }
        Settings settings = Workspace.sessionSettings(Workspace.find().map(Workspace::read), given, this::reportOnce);
        return packages.isEmpty() ? settings : Libraries.withPackages(settings, String.join(",", packages));
    }

    private void reportOnce(String message) {
        if (reported.add(message)) {
            System.err.println(message);
        }
    }

    /// The command line's settings, for a command to add to. To read one, ask [#settings] or the engine.
    public Map<String, String> conf() {
        if (propertiesFile != null) {
            Properties properties = new Properties();
            try {
                properties.load(new StringReader(TextInput.read(propertiesFile)));
            } catch (IOException e) {
                throw Failures.cannotRead(propertiesFile.toString(), e);
            }
            properties.forEach((key, value) -> conf.putIfAbsent((String) key, ((String) value).strip()));
            propertiesFile = null;
        }
        if (master != null) {
            conf.put("spark.master", master);
        }
        return conf;
    }

    public boolean stackTrace() {
        return stackTrace;
    }
}
