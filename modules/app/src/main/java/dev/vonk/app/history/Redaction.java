package dev.vonk.app.history;

import dev.vonk.data.Credentials;
import dev.vonk.data.SecretText;
import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Makes the texts of one job fit to keep: without secrets, and of bounded length. A secret that it has met, in a
/// setting or in the SQL, is also hidden where it turns up alone, as in a plan or a message.
final class Redaction {
    /// A shorter value would be found in ordinary words.
    private static final int SHORTEST = 4;
    private static final int MOST_REMEMBERED = 200;
    private static final int LONGEST_SETTING = 1000;

    private final Pattern secretText;
    /// The longest first, as one may hold another.
    private final Set<String> known =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));
    private final Map<String, String> shownSettings = new TreeMap<>();

    Redaction(Settings settings) {
        secretText = settings.get(Setting.SECRET_TEXT);
        Pattern named = settings.get(Setting.SECRET_SETTINGS);
        settings.values().forEach((key, value) -> {
            // That a setting about credentials is on is no secret, and the word would vanish from every text.
            boolean flag = value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
            if (!flag
                    && (SecretText.namesSecret(key)
                            || Credentials.isSecret(value)
                            || finds(named, key)
                            || finds(named, value))) {
                var _ = SecretText.mask(value, this::remember);
                shownSettings.put(key, remember(value.strip()));
            }
        });
        settings.values().forEach((key, value) -> shownSettings.computeIfAbsent(key, _ -> of(value, LONGEST_SETTING)));
    }

    Map<String, String> settings() {
        return shownSettings;
    }

    String of(String text, int longest) {
        String clean = SecretText.mask(text, this::remember);
        for (String secret : known) {
            clean = clean.replace(secret, Credentials.HIDDEN);
        }
        if (finds(secretText, clean)) {
            clean = secretText.matcher(clean).replaceAll(Matcher.quoteReplacement(Credentials.HIDDEN));
        }
        return shortened(clean, longest);
    }

    static String shortened(String text, int longest) {
        return text.length() <= longest
                ? text
                : text.substring(0, longest - (Character.isLowSurrogate(text.charAt(longest)) ? 1 : 0)) + "…";
    }

    private String remember(String secret) {
        // Stars are what an earlier pass has left.
        if (secret.length() >= SHORTEST
                && known.size() < MOST_REMEMBERED
                && !secret.startsWith("****")
                && !Credentials.HIDDEN.contains(secret)) {
            known.add(secret);
        }
        return Credentials.HIDDEN;
    }

    private static boolean finds(Pattern pattern, String text) {
        return !pattern.pattern().isEmpty() && pattern.matcher(text).find();
    }
}
