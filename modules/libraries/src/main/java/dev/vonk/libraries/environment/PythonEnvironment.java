package dev.vonk.libraries.environment;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// An interpreter, and the folders to put before its own packages. Unlike a virtual environment, those can also be
/// given to a notebook that is running already, or sent to executors.
///
/// @param libraries the workspace's and the job's
/// @param defaults the runtime's packages, or none if the interpreter's own serve
public record PythonEnvironment(String program, List<Path> libraries, List<Path> defaults) {
    /// Puts the folders first on the `PYTHONPATH` among a process's variables.
    public void addTo(Map<String, String> variables) {
        if (!path().isEmpty()) {
            String ours = path().stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
            variables.merge("PYTHONPATH", ours, (own, _) -> own.isEmpty() ? ours : ours + File.pathSeparator + own);
        }
    }

    public List<Path> path() {
        return Stream.concat(libraries.stream(), defaults.stream()).toList();
    }
}
