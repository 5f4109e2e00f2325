package dev.vonk.app;

import dev.vonk.data.error.VonkException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/// The program that `./vonk` starts.
@Command(name = "vonk", subcommands = ServeCommand.class, mixinStandardHelpOptions = true)
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main())
                .setExecutionExceptionHandler((failure, _, _) -> {
                    System.err.println(VonkException.from(failure).getMessage());
                    return 1;
                })
                .execute(arguments));
    }
}
