package dev.vonk.app.server;

import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// The secrets that let a client in.
public final class Tokens {
    /// Where PySpark looks for a token too.
    public static final String VARIABLE = "SPARK_CONNECT_AUTHENTICATE_TOKEN";

    private static @Nullable String ofJob;

    private Tokens() {}

    /// The one that the servers of a submitted job share.
    public static synchronized String ofJob() {
        if (ofJob == null) {
            ofJob = generate();
        }
        return ofJob;
    }

    public static String generate() {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }
}
