package dev.vonk.app.system;

import dev.vonk.data.error.VonkException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/// How the command line tells of a failure.
public final class Failures {
    private Failures() {}

    /// Prints the failure and returns the exit code for it.
    public static int report(Throwable failure, boolean stackTrace) {
        System.err.println(VonkException.from(failure).getMessage());
        if (stackTrace) {
            failure.printStackTrace(System.err);
        }
        return 1;
    }

    public static VonkException cannotRead(String name, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException _ -> "there is no such file";
            case AccessDeniedException _ -> "permission is denied";
            case CharacterCodingException _ -> "it is not UTF-8 text. Save it with the encoding UTF-8";
            default -> String.valueOf(cause.getMessage());
        };
        return VonkException.execution("FAILED_READ_FILE", "Vonk cannot read " + name + ": " + reason + ".", cause);
    }
}
