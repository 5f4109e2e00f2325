package dev.vonk.formats.parquet;

import dev.vonk.data.error.VonkException;

/// Something in a file that no writer would have put there. Whoever knows the file and the place reports it.
public final class Damage extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Damage(String what) {
        super(what);
    }

    public static void check(boolean sound, String otherwise) {
        if (!sound) {
            throw new Damage(otherwise);
        }
    }

    /// What a user is told of any failure to read `place`, which names a file.
    public static VonkException report(String condition, String place, RuntimeException failure) {
        if (failure instanceof VonkException known) {
            return known.condition().startsWith("FAILED_READ_FILE")
                    ? known
                    : new VonkException(known.kind(), known.condition(), "In " + place + ": " + known.reason(), known);
        }
        String cause =
                failure instanceof Damage ? failure.getMessage() : "it is damaged (" + failure.getMessage() + ")";
        return VonkException.execution(condition, "Cannot read " + place + ": " + cause + ".", failure);
    }
}
