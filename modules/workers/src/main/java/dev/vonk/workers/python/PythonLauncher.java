package dev.vonk.workers.python;

import dev.vonk.data.error.VonkException;
import dev.vonk.libraries.environment.Programs;
import dev.vonk.libraries.environment.PythonEnvironment;
import dev.vonk.plan.physical.PythonSettings;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/// Starts Python workers. They get the modules of `vonk_worker` in their environment, where `launch.py` finds them.
final class PythonLauncher {
    private static final List<String> MODULES = List.of(
            "launch", "channel", "values", "frames", "shared", "task", "scalars", "groups", "tables", "records",
            "serve");

    private PythonLauncher() {}

    static WorkerPool.Key key(PythonSettings settings, String version, String folder) {
        PythonEnvironment python = Interpreters.environment(settings, version);
        return new WorkerPool.Key(
                Language.PYTHON, python.program(), version, folder, python.path(), Interpreters.importPath(settings));
    }

    static Process start(WorkerPool.Key key) {
        String program = key.program();
        String version = key.version();
        ProcessBuilder builder = new ProcessBuilder(
                        program, "-c", "import os; exec(os.environ['VONK_WORKER_launch'])", version)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        Map<String, String> environment = builder.environment();
        new PythonEnvironment(program, key.packages(), List.of()).addTo(environment);
        MODULES.forEach(module -> environment.put(
                "VONK_WORKER_" + module, Programs.source(PythonLauncher.class, "vonk_worker/" + module + ".py")));
        environment.put("VONK_WORKER_MODULES", String.join(" ", MODULES.subList(1, MODULES.size())));
        environment.put(
                "VONK_WORKER_SERVER", String.valueOf(ProcessHandle.current().pid()));
        environment.put("VONK_WORKER_PATH", String.join("\n", key.importPath()));
        environment.putIfAbsent("PYTHONHASHSEED", "0");
        // There is a worker for each core already.
        environment.putIfAbsent("OMP_NUM_THREADS", "1");
        try {
            return builder.start();
        } catch (IOException e) {
            throw VonkException.execution(
                    "CANNOT_START_PYTHON",
                    "Vonk cannot run " + program + ". Set PYSPARK_PYTHON to a Python " + version + " that has PySpark.",
                    e);
        }
    }
}
