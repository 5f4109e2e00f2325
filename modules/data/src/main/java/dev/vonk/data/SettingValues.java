package dev.vonk.data;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads the kinds of value that [Setting]s have. Text that is none throws `IllegalArgumentException`.
final class SettingValues {
    private SettingValues() {}

    static boolean flag(String value) {
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException("expected true or false");
        };
    }

    static int integer(String value) {
        return Integer.parseInt(value.strip());
    }

    static int count(String value) {
        if (!value.strip().matches("0*[1-9][0-9]{0,8}")) {
            throw new IllegalArgumentException("expected a whole number above zero");
        }
        return integer(value);
    }

    static long bytes(String value) {
        Matcher size =
                Pattern.compile("(-?[0-9]+)([kmgtp]?)b?").matcher(value.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("expected a size such as 4096, 64k, 10MB or 2g");
        }
        int shift = 10 * " kmgtp".indexOf(size.group(2));
        return Math.clamp(Long.parseLong(size.group(1)), Long.MIN_VALUE >> shift, Long.MAX_VALUE >> shift) << shift;
    }

    static Duration time(String value) {
        Matcher time = Pattern.compile("([1-9][0-9]{0,4})(ms|s|m|min|h|d)").matcher(value.strip());
        if (!time.matches()) {
            throw new IllegalArgumentException("expected a time such as 500ms, 30s, 5m, 12h or 7d");
        }
        ChronoUnit unit = switch (time.group(2)) {
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "h" -> ChronoUnit.HOURS;
            case "d" -> ChronoUnit.DAYS;
            default -> ChronoUnit.MINUTES;
        };
        return Duration.of(Long.parseLong(time.group(1)), unit);
    }

    static long seconds(String value) {
        return Long.parseLong(value.strip().replaceFirst("s$", ""));
    }

    /// As [#time], which may also be zero, or a number with no unit.
    static long milliseconds(String value) {
        return value.strip().matches("[0-9]+|0m?s")
                ? Long.parseLong(value.strip().replaceFirst("m?s", ""))
                : time(value).toMillis();
    }
}
