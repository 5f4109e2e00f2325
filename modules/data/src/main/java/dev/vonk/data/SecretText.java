package dev.vonk.data;

import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Finds credentials in free text, such as SQL, a plan or a message, by the words that stand before them. It would
/// sooner hide too much than too little.
public final class SecretText {
    /// The two further words also name settings that are no secret, such as the class that provides credentials.
    private static final String WORD = "(?:" + Credentials.WORDS + "|credential|authorization)";
    /// With the rest of an option's key, or with a column's number in a plan.
    private static final String NAME = WORD + "[\\w.#-]{0,200}+";
    /// Strings that follow each other are one. The last may have lost its end.
    private static final String STRING =
            "[rx]?(?:'((?:[^'\\\\]++|\\\\.|'\\s*+')*+)|\"((?:[^\"\\\\]++|\\\\.|\"\\s*+\")*+))";

    private static final String LINK = "(?:[=:,<>!]{1,3}+|(?:string\\s++)?(?:default|like|in\\s*+\\())";
    private static final Pattern KEY = Pattern.compile(WORD, Pattern.CASE_INSENSITIVE);
    private static final Pattern ANY_STRING = Pattern.compile("(?is)" + STRING + "['\"]?");
    private static final Pattern CIPHER = Pattern.compile("(?i)aes_(?:en|de)crypt\\s*+\\(");
    private static final Pattern VALUE = Pattern.compile("(?is)"
            + String.join(
                    "|",
                    NAME + "(?:[`'\"]?+\\s*+" + LINK + "?+\\s*+" + STRING
                            + "|=(\\{[^}]*+|[^&;'\"\\s]++)|'([^'\\s,)]++)')",
                    "(?:^|;|\\bbegin\\s)\\s{0,200}+set\\s++`?[\\w.:-]{0,200}?" + NAME + "`?\\s*+=\\s*+([^;\\n]++)",
                    "://[^/:@\\s]*+:([^'\"\\s]{1,500})@",
                    "jdbc:oracle:\\w++:\\w++/([^@\\s]++)@",
                    "[?&](?:sig|[\\w-]{0,20}signature)=([^&'\"`\\s]++)",
                    "\\bbearer\\s++([\\w.~+/=-]{8,}+)"));

    /// Each match of the patterns holds one of these. Most texts hold none, which is far quicker to find out.
    private static final List<String> CLUES = List.of(
            "pass",
            "pwd",
            "secret",
            "token",
            "credential",
            "authorization",
            ".sas.",
            "access",
            "account",
            "private",
            "encrypt",
            "decrypt",
            "provided",
            "encoded",
            "api",
            "://",
            "jdbc:",
            "sig",
            "bearer");

    private SecretText() {}

    /// Whether a setting or option of this name is likely to hold one.
    public static boolean namesSecret(String key) {
        return KEY.matcher(key).find();
    }

    /// `text` with what `replacement` gives for each of them. Any string after a call of a cipher may be its key.
    public static String mask(String text, UnaryOperator<String> replacement) {
        if (CLUES.stream().noneMatch(text.toLowerCase(Locale.ROOT)::contains)) {
            return text;
        }
        String masked = replaceGroups(VALUE.matcher(text), text, replacement);
        Matcher cipher = CIPHER.matcher(masked);
        return cipher.find()
                ? replaceGroups(ANY_STRING.matcher(masked).region(cipher.end(), masked.length()), masked, replacement)
                : masked;
    }

    private static String replaceGroups(Matcher found, String text, UnaryOperator<String> replacement) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        while (found.find()) {
            for (int group = 1; group <= found.groupCount(); group++) {
                if (found.end(group) > found.start(group)) {
                    result.append(text, copied, found.start(group)).append(replacement.apply(found.group(group)));
                    copied = found.end(group);
                }
            }
        }
        return copied == 0 ? text : result.append(text, copied, text.length()).toString();
    }
}
