package dev.vonk.app;

import dev.vonk.app.server.RSessionCommand;
import dev.vonk.app.server.ServeCommand;
import dev.vonk.app.sql.SqlCommand;
import dev.vonk.app.submit.PysparkCommand;
import dev.vonk.app.submit.SubmitCommand;
import dev.vonk.app.system.CompletionCommand;
import dev.vonk.app.system.Failures;
import dev.vonk.app.system.WarmUp;
import dev.vonk.app.ui.HistoryCommand;
import dev.vonk.app.workspace.LibraryCommand;
import dev.vonk.app.workspace.RuntimeCommand;
import dev.vonk.data.Limits;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/// The program that `./vonk` starts.
@Command(
        name = "vonk",
        description = "Runs PySpark and Spark SQL jobs.",
        synopsisSubcommandLabel = "COMMAND",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        sortSynopsis = false)
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            SubmitCommand.class,
            PysparkCommand.class,
            SqlCommand.class,
            ServeCommand.class,
            HistoryCommand.class,
            RSessionCommand.class,
            RuntimeCommand.class,
            LibraryCommand.class,
            CompletionCommand.class);

    private Main() {}

    public static void main(String[] arguments) throws InterruptedException, ExecutionException {
        WarmUp.start();
        System.exit(run(arguments));
    }

    /// Returns the exit code.
    public static int run(String... arguments) throws InterruptedException, ExecutionException {
        FutureTask<Integer> command = new FutureTask<>(() -> execute(arguments));
        Thread.ofPlatform().name("vonk-main").stackSize(Limits.STACK_BYTES).start(command);
        return command.get();
    }

    private static int execute(String[] arguments) {
        // picocli would search every jar for Groovy.
        System.setProperty("picocli.disable.closures", "true");
        // And it would load the classes of types that no option has.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        // The commonest call has no options, and setting up picocli takes as long as a small query.
        if (arguments.length == 2 && arguments[0].equals("sql") && !arguments[1].startsWith("-")) {
            try {
                return SqlCommand.runText(arguments[1]);
            } catch (RuntimeException | Error failure) {
                return Failures.report(failure, false);
            }
        }
        CommandLine commandLine = new CommandLine(new Main());
        // Only a CommandLine of its own applies a command's model transformer.
        commandsFor(arguments).forEach(command -> commandLine.addSubcommand(new CommandLine(command)));
        commandLine
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((mistake, _) -> explain(mistake))
                .setExecutionExceptionHandler((failure, command, _) -> Failures.report(failure, wantsTrace(command)));
        try {
            return commandLine.execute(arguments);
        } catch (Error failure) {
            return Failures.report(
                    failure,
                    wantsTrace(commandLine.getParseResult().asCommandLineList().getLast()));
        }
    }

    /// Only the command that is named, where that is enough: reflecting on each takes milliseconds.
    private static List<Class<?>> commandsFor(String[] arguments) {
        if (arguments.length > 0 && !arguments[0].equals(CompletionCommand.NAME)) {
            for (Class<?> command : COMMANDS) {
                if (command.getAnnotation(Command.class).name().equals(arguments[0])) {
                    return List.of(command);
                }
            }
        }
        return COMMANDS;
    }

    private static boolean wantsTrace(CommandLine command) {
        return command.getParseResult().hasMatchedOption(EngineOptions.STACK_TRACE);
    }

    private static int explain(ParameterException mistake) {
        CommandLine command = mistake.getCommandLine();
        System.err.println(mistake.getMessage());
        UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
        if (command.getParent() == null) {
            command.usage(System.err);
        } else {
            System.err.println("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
        }
        return CommandLine.ExitCode.USAGE;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Vonk " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
