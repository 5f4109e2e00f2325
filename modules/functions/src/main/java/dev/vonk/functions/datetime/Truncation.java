package dev.vonk.functions.datetime;

import dev.vonk.data.type.StringType;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Zone;
import java.util.Locale;

/// Rounding dates and timestamps down to a unit. A unit that is not known gives null.
final class Truncation {
    private enum Level {
        UNKNOWN,
        MICROSECOND,
        MILLISECOND,
        SECOND,
        MINUTE,
        HOUR,
        DAY,
        WEEK,
        MONTH,
        QUARTER,
        YEAR
    }

    private final LastRead<Level> levels;

    Truncation(Site site) {
        levels = new LastRead<>(site, site.type(0) instanceof StringType ? 0 : 1, Truncation::level);
    }

    private static Level level(String name) {
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "MICROSECOND" -> Level.MICROSECOND;
            case "MILLISECOND" -> Level.MILLISECOND;
            case "SECOND" -> Level.SECOND;
            case "MINUTE" -> Level.MINUTE;
            case "HOUR" -> Level.HOUR;
            case "DAY", "DD" -> Level.DAY;
            case "WEEK" -> Level.WEEK;
            case "MONTH", "MON", "MM" -> Level.MONTH;
            case "QUARTER" -> Level.QUARTER;
            case "YEAR", "YYYY", "YY" -> Level.YEAR;
            default -> Level.UNKNOWN;
        };
    }

    @Scalar(
            names = "trunc",
            types = "date, string -> date",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The first day of the date's week, month, quarter or year.",
            example = "trunc(DATE '2024-05-17', 'quarter') => 2024-04-01")
    static long truncateDate(Row row, Truncation units, int date, Text unit) {
        Level level = units.levels.of(unit);
        return level.compareTo(Level.WEEK) < 0 ? row.returnNull() : firstDay(date, level);
    }

    @Scalar(
            names = "date_trunc",
            types = "string, timestamp -> timestamp",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The start of the unit, from microsecond to year, in which a timestamp lies.",
            example = "date_trunc('hour', TIMESTAMP '2024-05-17 13:14:15') => 2024-05-17 13:00:00")
    static long truncateTimestamp(Row row, Truncation units, Zone zone, Text unit, long instant) {
        Level level = units.levels.of(unit);
        return switch (level) {
            case UNKNOWN -> row.returnNull();
            case MICROSECOND -> instant;
            case MILLISECOND -> instant - Math.floorMod(instant, 1000);
            case SECOND -> instant - Math.floorMod(instant, Calendar.SECOND);
            case MINUTE -> onClock(zone, instant, 60 * Calendar.SECOND);
            case HOUR -> onClock(zone, instant, 3600 * Calendar.SECOND);
            case DAY -> onClock(zone, instant, Calendar.DAY);
            case WEEK, MONTH, QUARTER, YEAR ->
                zone.toInstant(firstDay(Math.floorDiv(zone.toLocal(instant), Calendar.DAY), level) * Calendar.DAY);
        };
    }

    private static long onClock(Zone zone, long instant, long unit) {
        long local = zone.toLocal(instant);
        return zone.toInstantLike(local - Math.floorMod(local, unit), instant);
    }

    private static long firstDay(long days, Level level) {
        if (level == Level.WEEK) {
            return days - Calendar.weekday(days);
        }
        long civil = Calendar.civil(days);
        int month = Calendar.month(civil);
        return Calendar.days(
                Calendar.year(civil),
                level == Level.YEAR ? 1 : level == Level.QUARTER ? month - (month - 1) % 3 : month,
                1);
    }
}
