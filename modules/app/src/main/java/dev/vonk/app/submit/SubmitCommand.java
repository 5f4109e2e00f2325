package dev.vonk.app.submit;

import dev.vonk.app.EngineOptions;
import dev.vonk.app.ui.UiOptions;
import dev.vonk.engine.Engine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `vonk submit`: an engine in this process, for one job alone.
@Command(
        name = "submit",
        description = "Run a job, as spark-submit does.",
        modelTransformer = SubmitCommand.OptionsFirst.class)
public final class SubmitCommand implements Callable<Integer> {
    @Mixin
    JobOptions jobOptions = new JobOptions();

    @Option(names = "--class", paramLabel = "CLASS", description = "The main class of a jar.")
    @Nullable
    String mainClass;

    @Mixin
    UiOptions.OfJob ui = new UiOptions.OfJob();

    @Mixin
    EngineOptions options = new EngineOptions();

    @Parameters(index = "0", paramLabel = "FILE", description = "The job: a .py, .sql, .R or .jar file.")
    String file = "";

    @Parameters(index = "1..*", paramLabel = "ARGUMENT", description = "Passed on to the job.")
    List<String> arguments = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        jobOptions.applyTo(options);
        Submission job = new Submission(Submission.readable(file), arguments, mainClass, jobOptions.python, options);
        JobKind kind = JobKind.of(job.file());
        kind.prepare(job);
        try (Engine engine = options.startEngine("submit " + job.file().getFileName())) {
            ui.start(options.recorder(), engine.settings());
            return kind.run(job, engine);
        }
    }

    /// All that follows the file is the job's, even if it looks like an option of ours.
    static final class OptionsFirst implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            command.parser().stopAtPositional(true);
            return command;
        }
    }
}
