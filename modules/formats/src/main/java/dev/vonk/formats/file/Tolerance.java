package dev.vonk.formats.file;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import java.util.Optional;
import java.util.function.Supplier;

/// Which files the user wants passed over: `ignoreMissingFiles` and `ignoreCorruptFiles`.
public record Tolerance(boolean missing, boolean corrupt) {
    public static final Tolerance NONE = new Tolerance(false, false);

    public static Tolerance of(FileOptions options) {
        return new Tolerance(
                options.flag(false, "ignoreMissingFiles", Setting.IGNORE_MISSING_FILES.key()),
                options.flag(false, "ignoreCorruptFiles", Setting.IGNORE_CORRUPT_FILES.key()));
    }

    /// What `reading` gives, or nothing if it met a file to pass over.
    public <T> Optional<T> attempt(Supplier<T> reading) {
        try {
            return Optional.of(reading.get());
        } catch (VonkException e) {
            if (forgives(e)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /// A file is not corrupt because its store fails, its columns have other types, or FAILFAST refuses a record.
    boolean forgives(VonkException failure) {
        for (Throwable at = failure; at != null; at = at.getCause()) {
            if (at instanceof FileInput.StoreFailure store) {
                return missing && store.isMissing();
            } else if (at instanceof VonkException ours && ours.condition().matches("MALFORMED_.*|.*TYPE_MISMATCH")) {
                return false;
            }
        }
        return corrupt && failure.condition().startsWith("FAILED_READ_FILE");
    }
}
