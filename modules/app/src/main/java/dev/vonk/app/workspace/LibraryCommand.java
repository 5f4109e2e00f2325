package dev.vonk.app.workspace;

import dev.vonk.app.EngineOptions;
import dev.vonk.libraries.environment.Environment;
import dev.vonk.libraries.environment.Libraries;
import dev.vonk.libraries.environment.PythonEnvironment;
import dev.vonk.libraries.environment.Requirement;
import dev.vonk.libraries.workspace.Workspace;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/// `vonk library`.
@Command(
        name = "library",
        description = "Add, remove or list the workspace's Python, Java and R libraries.",
        synopsisSubcommandLabel = "COMMAND")
public final class LibraryCommand {
    @Command(
            name = "add",
            description = "Add libraries, or change their versions.",
            footer = {
                "%nPython:  requests   'requests>=2.32'   dist/mine-1.0-py3-none-any.whl",
                "Java:    com.h2database:h2:2.3.232   target/mine.jar",
                "R:       r:glue   r:glue==1.8.0   mine_1.0.tar.gz",
                "%nOutside a workspace, this makes one of the current folder."
            })
    void add(
            @Parameters(arity = "1..*", paramLabel = "LIBRARY") List<String> libraries,
            @Mixin WorkspaceOptions options) {
        Path here = Path.of("").toAbsolutePath();
        print(options.editor()
                .add(libraries.stream()
                        .map(text -> Requirement.parse(text).from(here))
                        .toList()));
    }

    @Command(name = "remove", description = "Remove libraries, and what only they need.")
    void remove(@Parameters(arity = "1..*", paramLabel = "NAME") List<String> names, @Mixin WorkspaceOptions options) {
        print(options.editor().remove(names));
    }

    @Command(name = "list", description = "List the libraries, and the locked versions of all that they need.")
    void list() {
        Workspace.find()
                .map(Workspace::read)
                .ifPresentOrElse(LibraryCommand::print, () -> System.out.println("This folder is in no workspace."));
    }

    @Command(name = "install", description = "Lock and install the libraries, as after vonk.toml was edited by hand.")
    void install(@Mixin WorkspaceOptions options) {
        print(options.editor().install());
    }

    /// `vonk/environment.py` reads this.
    @Command(name = "python-path", hidden = true)
    void pythonPath(@Parameters(paramLabel = "PYTHON") String program, @Mixin EngineOptions options) {
        PythonEnvironment python = Environment.of(options.settings()).python(program);
        python.libraries().forEach(folder -> System.out.println("libraries " + folder));
        python.defaults().forEach(folder -> System.out.println("defaults " + folder));
    }

    private static void print(Workspace workspace) {
        List<Libraries> used = workspace.libraries().stream()
                .filter(each -> !each.wanted().isEmpty())
                .toList();
        if (used.isEmpty()) {
            System.out.println("The workspace in " + workspace.folder() + " has no libraries.");
        }
        for (Libraries libraries : used) {
            System.out.println(libraries.language().title());
            libraries.wanted().forEach(each -> System.out.println("  " + each.text()));
            libraries.locked().packages().forEach(each -> System.out.println("    locked: " + each));
        }
    }
}
