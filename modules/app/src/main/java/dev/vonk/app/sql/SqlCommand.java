package dev.vonk.app.sql;

import dev.vonk.app.EngineOptions;
import dev.vonk.app.system.Failures;
import dev.vonk.app.system.Posix;
import dev.vonk.app.system.TextInput;
import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Engine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/// `vonk sql`.
@Command(
        name = "sql",
        description = "Run SQL, or start a shell for it.",
        footer = {"%nFiles are queried in place:", "  vonk sql 'SELECT count(*) FROM parquet.`sales`'"},
        modelTransformer = SqlCommand.CommentsAreNoOptions.class)
public final class SqlCommand implements Callable<Integer> {
    /// What a shell reports for a program that SIGPIPE ended.
    private static final int READER_HAS_GONE = 141;

    @Parameters(
            arity = "0..1",
            paramLabel = "SQL",
            description = "Statements, with semicolons between them. Default: standard input.")
    @Nullable
    String sql;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Run the statements in this file.")
    @Nullable
    Path file;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    Format format = Format.TABLE;

    @Option(
            names = "--max-rows",
            paramLabel = "N",
            description = "The most rows that a table shows. Default: 1000. CSV and JSON hold all rows.")
    int maxRows = 1000;

    @Mixin
    EngineOptions options = new EngineOptions();

    @Spec
    CommandSpec command = CommandSpec.create();

    enum Format {
        TABLE,
        CSV,
        JSON
    }

    @Override
    public Integer call() {
        checkArguments();
        try (Engine engine = options.startEngine("sql")) {
            return run(engine);
        }
    }

    /// What `vonk sql --file` does, on an engine that runs already.
    public static int runFile(Path file, EngineOptions options, Engine engine) {
        SqlCommand command = new SqlCommand();
        command.file = file;
        command.options = options;
        return command.run(engine);
    }

    /// What `vonk sql TEXT` does.
    public static int runText(String text) {
        SqlCommand command = new SqlCommand();
        command.sql = text;
        return command.call();
    }

    private int run(Engine engine) {
        try {
            ScriptRunner runner = new ScriptRunner(engine.newSession(), printer());
            if (sql == null && file == null && Posix.isTerminal(Posix.STANDARD_INPUT)) {
                new Shell(runner, options.stackTrace()).run();
                return 0;
            }
            return runOnce(runner, sql == null ? TextInput.read(file) : sql);
        } catch (IOException e) {
            if ("Broken pipe".equals(e.getMessage())) {
                return READER_HAS_GONE;
            }
            throw VonkException.execution(
                    "CANNOT_WRITE_OUTPUT", "Vonk cannot write its output: " + e.getMessage() + ".", e);
        }
    }

    private void checkArguments() {
        if (sql != null && sql.startsWith("-") && !sql.contains("\n")) {
            throw mistake("Unknown option: '" + sql + "'");
        }
        if (sql != null && file != null) {
            throw mistake("Give either SQL or --file, not both.");
        }
        if (maxRows < 0) {
            throw mistake("--max-rows cannot be negative.");
        }
        if (format != Format.TABLE && command.commandLine().getParseResult().hasMatchedOption("--max-rows")) {
            throw mistake("--max-rows is for tables. To shorten CSV or JSON, use LIMIT.");
        }
    }

    private ParameterException mistake(String message) {
        return new ParameterException(command.commandLine(), message);
    }

    private Printer printer() {
        return switch (format) {
            case TABLE -> new TablePrinter(maxRows);
            case CSV -> new CsvPrinter();
            case JSON -> new JsonPrinter();
        };
    }

    /// Ctrl-C makes the JVM exit with 130. Before it does, the query is cancelled and gets a moment to clean up.
    private int runOnce(ScriptRunner runner, String script) throws IOException {
        CountDownLatch ended = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            runner.cancel();
            try {
                var _ = ended.await(2, TimeUnit.SECONDS);
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
        }));
        try {
            runner.run(script);
            return 0;
        } catch (RuntimeException | Error failure) {
            return Failures.report(failure, options.stackTrace());
        } finally {
            ended.countDown();
        }
    }

    /// SQL that begins with a `--` comment looks like an option.
    static final class CommentsAreNoOptions implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec command) {
            command.parser().unmatchedOptionsArePositionalParams(true);
            return command;
        }
    }
}
