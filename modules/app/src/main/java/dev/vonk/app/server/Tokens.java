package dev.vonk.app.server;

import java.security.SecureRandom;
import java.util.HexFormat;

/// The secrets that let a client in.
public final class Tokens {
    /// Where PySpark looks for a token too.
    static final String VARIABLE = "SPARK_CONNECT_AUTHENTICATE_TOKEN";

    private Tokens() {}

    public static String generate() {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        return HexFormat.of().formatHex(secret);
    }
}
