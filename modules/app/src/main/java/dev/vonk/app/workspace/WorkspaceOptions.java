package dev.vonk.app.workspace;

import dev.vonk.libraries.workspace.Workspace;
import dev.vonk.libraries.workspace.WorkspaceEditor;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// For the commands that change the workspace.
final class WorkspaceOptions {
    @Option(
            names = "--python",
            paramLabel = "PROGRAM",
            description = "The Python to resolve for. Default: PYSPARK_DRIVER_PYTHON, PYSPARK_PYTHON or python3.")
    @Nullable
    String python;

    /// Outside a workspace, the current folder becomes one.
    WorkspaceEditor editor() {
        return new WorkspaceEditor(Workspace.find().orElse(Path.of("").toAbsolutePath()), given(), System.err::println);
    }

    Map<String, String> given() {
        return python == null ? Map.of() : Map.of("spark.pyspark.driver.python", python);
    }
}
