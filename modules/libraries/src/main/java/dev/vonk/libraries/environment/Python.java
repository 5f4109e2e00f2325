package dev.vonk.libraries.environment;

import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/// What an interpreter says of itself.
///
/// @param platform what its compiled packages are made for
/// @param pip the arguments that run pip, or none
/// @param packages those of the default packages that it has, as `name==version`
/// @param hasClient whether it has a Connect client that will do, of whichever version
public record Python(
        String program, int minor, String platform, List<String> pip, List<String> packages, boolean hasClient) {
    public static final int OLDEST = 10;
    public static final int NEWEST = 14;

    /// `program`, or else a newer one from the PATH if it is too old for PySpark.
    public static Python find(String program) {
        Python given = ask(program);
        if (given.minor >= OLDEST) {
            return given;
        }
        for (int minor = NEWEST; minor >= OLDEST; minor--) {
            if (Programs.isOnPath("python3." + minor)) {
                return ask("python3." + minor);
            }
        }
        throw VonkException.execution(
                "CANNOT_START_PYTHON",
                "PySpark needs Python 3.10 or later, and " + program + " is older. Name another with --python.",
                null);
    }

    public static VonkException cannotStart(String program, IOException cause) {
        return VonkException.execution(
                "CANNOT_START_PYTHON",
                "Vonk cannot run " + program + ". Install Python 3.10 or later, or name yours with --python.",
                cause);
    }

    private static Python ask(String program) {
        try {
            Programs.Outcome said = Programs.run(
                    List.of(program, "-c", Programs.source(Python.class, "describe_python.py")),
                    Map.of("PYTHONIOENCODING", "utf-8"));
            if (!said.succeeded() || said.marked("minor ").isEmpty()) {
                throw new IOException(said.complaint());
            }
            return new Python(
                    program,
                    Integer.parseInt(said.marked("minor ").getFirst()),
                    said.marked("platform ").getFirst(),
                    said.marked("pip "),
                    said.marked("package "),
                    said.marked("client ").contains("True"));
        } catch (IOException e) {
            throw cannotStart(program, e);
        }
    }
}
