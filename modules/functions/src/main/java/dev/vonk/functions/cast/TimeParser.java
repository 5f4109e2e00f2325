package dev.vonk.functions.cast;

import static dev.vonk.functions.cast.CastRules.TRY_CAST;
import static dev.vonk.plan.expression.Call.CAST;

import dev.vonk.data.ZoneNames;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.datetime.Calendar;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Zone;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Arrays;

/// Casts from strings to dates, times and timestamps: `[+-]yyyy[-m[-d]]`, then a blank or `T` and
/// `h[:m[:s[.f][zone]]]`.
final class TimeParser {
    private static final long INVALID = Long.MIN_VALUE;

    private final Conversion cast;
    private final Zone sessionZone;
    private byte[] lastZoneName = new byte[0];
    private Zone lastZone;
    private int at;

    TimeParser(Site site) {
        cast = new Conversion(site);
        sessionZone = Zone.of(site, site.type());
        lastZone = sessionZone;
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "string -> date",
            internal = true)
    static long toDate(Row row, TimeParser parser, Text text) {
        long days = parser.date(text.strip(), 7);
        return days == (int) days ? days : row.fail(() -> parser.cast.malformed(text));
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "string -> timestamp|timestamp_ntz",
            internal = true)
    static long toTimestamp(Row row, TimeParser parser, Text text) {
        try {
            return parser.timestamp(text.strip());
        } catch (DateTimeException | ArithmeticException _) {
            return row.fail(() -> parser.cast.malformed(text));
        }
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "string -> time",
            internal = true)
    static long toTime(Row row, TimeParser parser, Text text) {
        long time = parser.timeOfDay(text.strip());
        return time != INVALID ? time : row.fail(() -> parser.cast.malformed(text));
    }

    @Scalar(
            names = {"parse_time", "try_parse_time"},
            types = "string -> time",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long parseTime(Row row, TimeParser parser, Text text) {
        long time = parser.timeOfDay(text.strip());
        return time != INVALID
                ? time
                : row.fail(() -> new VonkException(
                        VonkException.Kind.DATE_TIME,
                        "CANNOT_PARSE_TIME",
                        "'" + text + "' is not a valid time. try_to_time gives NULL instead."));
    }

    /// `[T]h:m[:s[.f]]`, then perhaps `AM` or `PM`, in nanoseconds.
    private long timeOfDay(Text text) {
        at = 0;
        boolean marked = accept(text, 'T');
        int hour = number(text, 1, 2);
        boolean hasMinute = accept(text, ':');
        int minute = hasMinute ? number(text, 1, 2) : marked ? 0 : -1;
        boolean hasSecond = hasMinute && accept(text, ':');
        int second = hasSecond ? number(text, 1, 2) : 0;
        long micros = hasSecond ? fraction(text) : 0;
        while (accept(text, ' ')) {
            // Blanks may stand before the half of the day.
        }
        boolean afternoon = accept(text, 'P') || accept(text, 'p');
        if (afternoon || accept(text, 'A') || accept(text, 'a')) {
            boolean valid = (accept(text, 'M') || accept(text, 'm')) && hour >= 1 && hour <= 12;
            hour = valid ? hour % 12 + (afternoon ? 12 : 0) : -1;
        }
        return at == text.length() && (hour | minute | second) >= 0 && hour < 24 && minute < 60 && second < 60
                ? 1000 * ((3600L * hour + 60L * minute + second) * Calendar.SECOND + micros)
                : INVALID;
    }

    /// Reads a date from the start, and the separator after it unless the text ends there.
    private long date(Text text, int mostYearDigits) {
        at = 0;
        boolean negative = accept(text, '-');
        var _ = negative || accept(text, '+');
        int year = number(text, 4, mostYearDigits);
        int month = 1;
        int day = 1;
        if (accept(text, '-')) {
            month = number(text, 1, 2);
            if (accept(text, '-')) {
                day = number(text, 1, 2);
                if (accept(text, ' ') || accept(text, 'T')) {
                    return days(negative, year, month, day);
                }
            }
        }
        return at == text.length() ? days(negative, year, month, day) : INVALID;
    }

    private static long days(boolean negative, int digits, int month, int day) {
        int year = negative ? -digits : digits;
        return digits >= 0 && Calendar.isValid(year, month, day) ? Calendar.days(year, month, day) : INVALID;
    }

    private long timestamp(Text text) {
        long days = date(text, 6);
        boolean timeAlone = days == INVALID;
        if (timeAlone) {
            at = 0;
            boolean marked = accept(text, 'T');
            require(cast.to == SimpleType.TIMESTAMP
                    && (marked || (text.length() > 2 && (text.at(1) == ':' || text.at(2) == ':'))));
        }
        long time = 0;
        Zone zone = sessionZone;
        if (timeAlone || at < text.length() || text.at(at - 1) == 'T') {
            time = field(text, 24) * Unit.HOUR.length();
            if (accept(text, ':')) {
                time += field(text, 60) * Unit.MINUTE.length();
                if (accept(text, ':')) {
                    time += field(text, 60) * Calendar.SECOND + fraction(text);
                    zone = zone(text);
                }
            }
            require(at == text.length());
        }
        days = timeAlone ? LocalDate.now(zone.id()).toEpochDay() : days;
        long local = Calendar.timestamp(days, time);
        long instant = zone.toInstant(local);
        require((local ^ instant) >= 0 || Math.abs(local) < Calendar.DAY);
        return instant;
    }

    private long field(Text text, int limit) {
        int value = number(text, 1, 2);
        require(value >= 0 && value < limit);
        return value;
    }

    /// In microseconds. Further digits are dropped.
    private long fraction(Text text) {
        long micros = 0;
        if (accept(text, '.')) {
            for (long weight = Calendar.SECOND / 10; isDigit(text); weight /= 10) {
                micros += weight * (text.at(at++) - '0');
            }
        }
        return micros;
    }

    /// Reads the rest as a zone. A TIMESTAMP_NTZ checks it, but keeps the clock's time.
    private Zone zone(Text text) {
        int length = text.length() - at;
        if (length == 0) {
            return sessionZone;
        } else if (length != lastZoneName.length || !text.hasAt(at, lastZoneName, 0, length)) {
            byte[] name = Arrays.copyOfRange(text.toArray(), at, text.length());
            lastZone = new Zone(ZoneNames.parse(new String(name, StandardCharsets.UTF_8).strip()));
            lastZoneName = name;
        }
        at = text.length();
        return cast.to == SimpleType.TIMESTAMP ? lastZone : sessionZone;
    }

    /// A run of digits of a permitted length, or -1.
    private int number(Text text, int fewest, int most) {
        int start = at;
        int value = 0;
        while (isDigit(text)) {
            value = value * 10 + text.at(at++) - '0';
        }
        return at - start >= fewest && at - start <= most ? value : -1;
    }

    private boolean isDigit(Text text) {
        return at < text.length() && text.at(at) >= '0' && text.at(at) <= '9';
    }

    private boolean accept(Text text, char expected) {
        boolean found = at < text.length() && text.at(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private static void require(boolean condition) {
        if (!condition) {
            throw new DateTimeException("Not a timestamp");
        }
    }
}
