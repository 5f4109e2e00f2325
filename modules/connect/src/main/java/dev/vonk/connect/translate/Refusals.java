package dev.vonk.connect.translate;

import dev.vonk.data.error.VonkException;
import java.util.Locale;

/// The errors for requests that cannot be served.
public final class Refusals {
    private Refusals() {}

    /// For a request that no correct client sends.
    public static VonkException invalid(String reason) {
        return new VonkException(
                VonkException.Kind.ILLEGAL_ARGUMENT,
                "CONNECT_INVALID_PLAN",
                "The request is not valid: " + reason + ".");
    }

    /// Refuses one of the protocol's choices under its name there, as in "the relation `as_of_join`".
    public static VonkException unsupported(String kind, Enum<?> choice) {
        // Protobuf reports a choice that it does not know as none.
        return VonkException.unsupported(
                choice.name().endsWith("_NOT_SET")
                        ? "this " + kind + ", which is missing or comes from a newer client,"
                        : "the " + kind + " `" + choice.name().toLowerCase(Locale.ROOT) + "`");
    }

    /// Refuses `feature` if the request uses it.
    static void refuseIf(boolean used, String feature) {
        if (used) {
            throw VonkException.unsupported(feature);
        }
    }
}
