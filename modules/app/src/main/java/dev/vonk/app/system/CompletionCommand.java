package dev.vonk.app.system;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/// `vonk completion`.
@Command(
        name = CompletionCommand.NAME,
        description = "Print a script that completes commands and options in bash and zsh.",
        footer = {"%nAdd this line to ~/.bashrc or ~/.zshrc:", "  eval \"$(vonk completion)\""})
public final class CompletionCommand implements Runnable {
    public static final String NAME = "completion";

    @Spec
    CommandSpec command = CommandSpec.create();

    @Override
    public void run() {
        System.out.print(AutoComplete.bash("vonk", command.root().commandLine()));
    }
}
