package dev.vonk.data;

import java.util.Map;
import java.util.regex.Pattern;

/// Keeps the values of secret settings and options out of what is printed.
public final class Credentials {
    public static final String HIDDEN = "*********(redacted)";

    /// A pattern for the words that name a secret.
    static final String WORDS = "passw(?:or)?d|passphrase|pwd|secret|token|\\.sas\\."
            + "|(?:access|account|private|encryption|provided|encoded|api)[._-]?key";

    private static final Pattern TELLTALE = Pattern.compile(WORDS, Pattern.CASE_INSENSITIVE);
    /// A shorter value would be found in ordinary words.
    private static final int SHORTEST = 4;

    private Credentials() {}

    /// Whether a key, or a value such as a connection string, speaks of a credential.
    public static boolean isSecret(String text) {
        return TELLTALE.matcher(text).find();
    }

    public static String shown(String key, String value) {
        return isSecret(key + " " + value) ? HIDDEN : value;
    }

    /// A message of somebody else's, without the secrets of `settings`.
    public static String scrub(String message, Map<String, String> settings) {
        String clean = message;
        for (Map.Entry<String, String> setting : settings.entrySet()) {
            if (isSecret(setting.getKey()) && setting.getValue().strip().length() >= SHORTEST) {
                clean = clean.replace(setting.getValue().strip(), HIDDEN);
            }
        }
        return clean;
    }
}
