package dev.vonk.functions.datetime;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.time.DayOfWeek;
import java.util.Locale;

/// The names of days and months, and the days that are found by a name or a rule.
final class NamedDays {
    private static final byte[] DAYS = Bytes.of("MonTueWedThuFriSatSun").array();
    private static final byte[] MONTHS =
            Bytes.of("JanFebMarAprMayJunJulAugSepOctNovDec").array();

    private final LastRead<Integer> weekdays;

    NamedDays(Site site) {
        weekdays = new LastRead<>(site, 1, NamedDays::weekday);
    }

    /// From 0 for Monday, or -1.
    private static int weekday(String name) {
        String upper = name.toUpperCase(Locale.ROOT);
        for (DayOfWeek day : DayOfWeek.values()) {
            if (day.name().equals(upper)
                    || ((upper.length() == 2 || upper.length() == 3)
                            && day.name().startsWith(upper))) {
                return day.getValue() - 1;
            }
        }
        return -1;
    }

    @Scalar(
            names = "dayname",
            types = "date -> string",
            about = "The first three letters of the day's name in English.",
            example = "dayname(DATE '2024-02-29') => Thu")
    static void dayName(TextWriter out, int days) {
        out.append(DAYS, 3 * Calendar.weekday(days), 3);
    }

    @Scalar(
            names = "monthname",
            types = "date -> string",
            about = "The first three letters of the month's name in English.",
            example = "monthname(DATE '2024-02-29') => Feb")
    static void monthName(TextWriter out, int days) {
        out.append(MONTHS, 3 * (DateParts.month(days) - 1), 3);
    }

    @Scalar(
            names = "next_day",
            types = "date, string -> date",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE,
            about = "The first later date on a day of the week, named in English in full or by two or three letters.",
            example = "next_day(DATE '2024-02-29', 'Thu') => 2024-03-07")
    static int nextDay(Row row, NamedDays names, int days, Text name) {
        int weekday = names.weekdays.of(name);
        return weekday >= 0
                ? days + 1 + Math.floorMod(weekday - Calendar.weekday(days) - 1, 7)
                : row.fail(() -> new VonkException(
                        Kind.ILLEGAL_ARGUMENT, "ILLEGAL_DAY_OF_WEEK", "'" + name + "' is not a day of the week."));
    }

    @Scalar(
            names = "last_day",
            types = "date -> date",
            about = "The last day of the date's month.",
            example = "last_day(DATE '2024-02-10') => 2024-02-29")
    static int lastDay(int days) {
        long civil = Calendar.civil(days);
        return days + Calendar.lengthOfMonth(Calendar.year(civil), Calendar.month(civil)) - Calendar.day(civil);
    }
}
