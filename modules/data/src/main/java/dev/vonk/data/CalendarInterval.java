package dev.vonk.data;

import dev.vonk.data.type.IntervalType.Unit;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A value of the type INTERVAL, whose three counts do not convert into one another. A vector holds it in 128 bits:
/// the months and the days in the high word, and the microseconds in the low one.
public record CalendarInterval(int months, int days, long microseconds) {
    static final Comparator<CalendarInterval> BY_FIELDS = Comparator.comparingInt(
                    (CalendarInterval interval) -> interval.months)
            .thenComparingInt(interval -> interval.days)
            .thenComparingLong(CalendarInterval::microseconds);

    private static final Pattern TERM = Pattern.compile("\\G\\s*([+-]?)\\s*(\\d{1,19}(?:\\.\\d{0,9})?|\\.\\d{1,9})\\s+"
            + "(year|month|week|day|hour|minute|second|millisecond|microsecond)s?(?:\\s+|$)");

    public static CalendarInterval ofWords(long high, long low) {
        return new CalendarInterval(months(high), days(high), low);
    }

    public static long highWord(int months, int days) {
        return (long) months << 32 | Integer.toUnsignedLong(days);
    }

    public static int months(long highWord) {
        return (int) (highWord >> 32);
    }

    public static int days(long highWord) {
        return (int) highWord;
    }

    /// Reads text such as `1 day -2.5 seconds`, which may start with the word `interval`.
    public static Optional<CalendarInterval> parse(String text) {
        String terms = text.strip().toLowerCase(Locale.ROOT).replaceFirst("^interval\\s+", "");
        Matcher term = TERM.matcher(terms);
        CalendarInterval sum = new CalendarInterval(0, 0, 0);
        int end = 0;
        try {
            for (; term.find(); end = term.end()) {
                if (term.group(2).contains(".") && !term.group(3).equals("second")) {
                    return Optional.empty();
                }
                sum = sum.plus(new BigDecimal(term.group(1) + term.group(2)), term.group(3));
            }
        } catch (ArithmeticException _) {
            return Optional.empty();
        }
        return end > 0 && end == terms.length() ? Optional.of(sum) : Optional.empty();
    }

    private CalendarInterval plus(BigDecimal amount, String unit) {
        long length = switch (unit) {
            case "week" -> 7;
            case "day", "microsecond" -> 1;
            case "millisecond" -> 1000;
            default -> Unit.valueOf(unit.toUpperCase(Locale.ROOT)).length();
        };
        long count = amount.multiply(BigDecimal.valueOf(length)).toBigInteger().longValueExact();
        return switch (unit) {
            case "year", "month" ->
                new CalendarInterval(Math.addExact(months, Math.toIntExact(count)), days, microseconds);
            case "week", "day" ->
                new CalendarInterval(months, Math.addExact(days, Math.toIntExact(count)), microseconds);
            default -> new CalendarInterval(months, days, Math.addExact(microseconds, count));
        };
    }

    /// As a cast to a string gives it: `1 years 2 days 3.5 seconds`.
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(" ").setEmptyValue("0 seconds");
        add(text, months / 12, "years");
        add(text, months % 12, "months");
        add(text, days, "days");
        add(text, microseconds / Unit.HOUR.length(), "hours");
        add(text, microseconds / Unit.MINUTE.length() % 60, "minutes");
        BigDecimal seconds = BigDecimal.valueOf(microseconds % Unit.MINUTE.length(), 6);
        if (seconds.signum() != 0) {
            text.add(seconds.stripTrailingZeros().toPlainString() + " seconds");
        }
        return text.toString();
    }

    private static void add(StringJoiner text, long count, String unit) {
        if (count != 0) {
            text.add(count + " " + unit);
        }
    }
}
