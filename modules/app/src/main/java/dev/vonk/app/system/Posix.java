package dev.vonk.app.system;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.util.Arrays;
import java.util.Collections;

/// What Java has no call for. The first use costs some milliseconds, so a quick query should make none.
public final class Posix {
    public static final int STANDARD_INPUT = 0;
    public static final int STANDARD_OUTPUT = 1;
    public static final int STANDARD_ERROR = 2;
    private static final int SIGINT = 2;

    private Posix() {}

    public static boolean isTerminal(int descriptor) {
        return call("isatty", descriptor) == 1;
    }

    /// Sends what Ctrl-C sends.
    public static void interrupt(Process process) {
        if (process.isAlive()) {
            var _ = call("kill", Math.toIntExact(process.pid()), SIGINT);
        }
    }

    private static int call(String function, Integer... arguments) {
        Linker linker = Linker.nativeLinker();
        MemoryLayout[] parameters =
                Collections.nCopies(arguments.length, JAVA_INT).toArray(MemoryLayout[]::new);
        try {
            return (int) linker.downcallHandle(
                            linker.defaultLookup().findOrThrow(function), FunctionDescriptor.of(JAVA_INT, parameters))
                    .invokeWithArguments(Arrays.asList(arguments));
        } catch (Throwable e) {
            throw new IllegalStateException("The C library's " + function + " cannot be called.", e);
        }
    }
}
