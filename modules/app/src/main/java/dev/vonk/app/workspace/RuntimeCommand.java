package dev.vonk.app.workspace;

import dev.vonk.data.VonkRuntime;
import dev.vonk.delta.protocol.Feature;
import dev.vonk.libraries.environment.Python;
import dev.vonk.libraries.workspace.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/// `vonk runtime`.
@Command(
        name = "runtime",
        description = "List, show or choose the runtime: which Spark's behaviour and packages jobs get.",
        synopsisSubcommandLabel = "COMMAND")
public final class RuntimeCommand {
    @Command(name = "list", description = "List the runtimes. A star marks the one in use here.")
    void list() {
        VonkRuntime current = current(workspace());
        for (VonkRuntime runtime : VonkRuntime.ALL) {
            System.out.println((runtime.equals(current) ? "* " : "  ") + runtime.name() + "  " + summary(runtime)
                    + (runtime.equals(VonkRuntime.DEFAULT) ? " (the default)" : ""));
        }
    }

    @Command(name = "show", description = "Show a runtime's behaviour and versions.")
    void show(
            @Parameters(arity = "0..1", paramLabel = "RUNTIME", description = "Default: the one in use here.") @Nullable
                    String name) {
        Optional<Workspace> workspace = workspace();
        VonkRuntime runtime = name == null ? current(workspace) : VonkRuntime.named(name);
        print("Runtime", Stream.of(runtime.name()));
        workspace.ifPresent(found -> print(
                "Workspace",
                Stream.of(found.folder() + ", which uses " + found.runtime().name())));
        print(
                "Spark",
                Stream.of(runtime.spark().version() + ", with ANSI mode " + (runtime.isSpark3() ? "off" : "on")));
        print("Table format", Stream.of(runtime.tableFormat()));
        print(
                "Delta features",
                Stream.of(Feature.values()).filter(Feature::isSupported).map(Feature::title));
        print("Java", Stream.of(Runtime.version().toString()));
        print("Python", Stream.of("3." + Python.OLDEST + " to 3." + Python.NEWEST));
        print("Python packages", pythonPackages(runtime));
        print(
                "Java and Scala",
                Stream.of(runtime.pins().connectClient(), runtime.pins().postgresqlDriver()));
        print(
                "R packages",
                Stream.of(
                        "vonk, as it comes with this Vonk",
                        "arrow " + runtime.pins().rArrow()));
        print(
                "Other defaults",
                new TreeMap<>(runtime.spark().defaults()).entrySet().stream().map(Object::toString));
        workspace.ifPresent(found -> found.under(runtime, System.err::println));
    }

    @Command(
            name = "use",
            description = "Choose the workspace's runtime, and resolve its libraries again.",
            footer = "%nOutside a workspace, this makes one of the current folder.")
    void use(@Parameters(paramLabel = "RUNTIME") String name, @Mixin WorkspaceOptions options) {
        Workspace changed = options.editor().use(VonkRuntime.named(name));
        System.out.println("New sessions in " + changed.folder() + " use runtime "
                + changed.runtime().name() + ": " + summary(changed.runtime()) + ".");
    }

    private static Optional<Workspace> workspace() {
        return Workspace.find().map(Workspace::read);
    }

    private static VonkRuntime current(Optional<Workspace> workspace) {
        return workspace.map(Workspace::runtime).orElse(VonkRuntime.DEFAULT);
    }

    private static String summary(VonkRuntime runtime) {
        return "Spark " + runtime.spark().version() + ", " + runtime.tableFormat() + " tables";
    }

    /// Each pin, with the Pythons that it is for unless it is for all.
    private static Stream<String> pythonPackages(VonkRuntime runtime) {
        List<Integer> minors =
                IntStream.rangeClosed(Python.OLDEST, Python.NEWEST).boxed().toList();
        return IntStream.range(0, runtime.pins().python(Python.OLDEST).size())
                .boxed()
                .flatMap(place -> minors.stream()
                        .map(minor -> runtime.pins().python(minor).get(place)))
                .distinct()
                .map(pin -> {
                    List<String> having = minors.stream()
                            .filter(minor -> runtime.pins().python(minor).contains(pin))
                            .map(minor -> "3." + minor)
                            .toList();
                    return having.size() == minors.size() ? pin : pin + " for Python " + String.join(", ", having);
                });
    }

    private static void print(String title, Stream<String> values) {
        String label = title;
        for (String value : values.toList()) {
            System.out.printf("%-17s%s%n", label, value);
            label = "";
        }
    }
}
