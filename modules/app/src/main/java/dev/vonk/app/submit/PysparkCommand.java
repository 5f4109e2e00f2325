package dev.vonk.app.submit;

import dev.vonk.app.EngineOptions;
import dev.vonk.app.ui.UiOptions;
import dev.vonk.engine.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/// `vonk pyspark`: a Python job that has no file.
@Command(name = "pyspark", description = "Start a Python shell with spark and sc.")
public final class PysparkCommand implements Callable<Integer> {
    @Mixin
    JobOptions jobOptions = new JobOptions();

    @Mixin
    UiOptions.OfJob ui = new UiOptions.OfJob();

    @Mixin
    EngineOptions options = new EngineOptions();

    @Override
    public Integer call() throws IOException, InterruptedException {
        jobOptions.applyTo(options);
        try (Engine engine = options.startEngine()) {
            ui.start(options.recorder(), engine.settings());
            return new PythonJob()
                    .run(new Submission(Path.of(""), List.of(), null, jobOptions.python, options), engine);
        }
    }
}
