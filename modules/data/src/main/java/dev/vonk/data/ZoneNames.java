package dev.vonk.data;

import java.time.DateTimeException;
import java.time.ZoneId;

/// The names of time zones, as Spark reads them.
public final class ZoneNames {
    private ZoneNames() {}

    public static boolean isValid(String name) {
        try {
            var _ = parse(name);
            return true;
        } catch (DateTimeException _) {
            return false;
        }
    }

    /// Takes old three-letter names, and offsets with one-digit hours or minutes. Throws `DateTimeException`.
    public static ZoneId parse(String name) {
        String padded = name.indexOf(':') < 0
                ? name
                : name.replaceFirst("([+-])(\\d):", "$10$2:").replaceFirst("([+-]\\d\\d):(\\d)$", "$1:0$2");
        return ZoneId.of(padded, ZoneId.SHORT_IDS);
    }
}
