package dev.vonk.functions.datetime;

import static java.time.temporal.ChronoField.AMPM_OF_DAY;
import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Zone;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Reads dates and times by one of Spark's datetime patterns. It belongs to one thread: call [#parse], and then ask
/// for the value. Fields that the pattern lacks are those of 1970-01-01 00:00:00.
///
/// [ParseSteps] reads the usual patterns, and `java.time` decides on whatever that refuses.
public final class DateTimeParser {
    private record Compiled(
            DateTimeFormatter formatter, @Nullable ParseSteps steps) {
        static Compiled of(String pattern, Locale locale) {
            DateTimePattern parsed = DateTimePattern.of(pattern, locale, true);
            return new Compiled(parsed.formatter(), ParseSteps.compile(parsed.parts()));
        }
    }

    private static final Function<String, Compiled> IN_ENGLISH =
            DateTimePattern.remembering(pattern -> Compiled.of(pattern, Locale.US));

    private final DateTimeFormatter formatter;
    private final @Nullable ParseSteps steps;
    private final int[] fields = ParseSteps.newFields();
    private long days;
    private long time;
    private boolean hasZone;
    private Zone writtenZone = Zone.UTC;

    /// Fails with Spark's condition if the pattern is not valid.
    public DateTimeParser(String pattern) {
        this(pattern, Locale.US);
    }

    public DateTimeParser(String pattern, Locale locale) {
        Compiled compiled = locale.equals(Locale.US) ? IN_ENGLISH.apply(pattern) : Compiled.of(pattern, locale);
        formatter = compiled.formatter();
        steps = compiled.steps();
    }

    /// Whether the whole text follows the pattern, and names a time that exists.
    public boolean parse(Text text) {
        if (steps == null || !steps.read(text, fields)) {
            return parseInGeneral(text.toString());
        }
        int year = fields[ParseSteps.YEAR];
        int month = fields[ParseSteps.MONTH];
        int day = fields[ParseSteps.DAY];
        int hour = fields[ParseSteps.HOUR];
        int minute = fields[ParseSteps.MINUTE];
        int second = fields[ParseSteps.SECOND];
        days = Calendar.days(year, month, day);
        time = (hour * 3600L + minute * 60L + second) * Calendar.SECOND + fields[ParseSteps.MICROSECOND];
        hasZone = false;
        return Calendar.isValid(year, month, day) && hour < 24 && minute < 60 && second < 60;
    }

    /// The DATE that was read.
    public long days() {
        return days;
    }

    /// The time of day that was read, in microseconds.
    public long timeOfDay() {
        return time;
    }

    /// Whether the text named a zone or an offset.
    public boolean hasZone() {
        return hasZone;
    }

    /// The TIMESTAMP_NTZ that was read. Throws `ArithmeticException` if the type does not reach that far.
    public long local() {
        return Calendar.timestamp(days, time);
    }

    /// The TIMESTAMP that was read, in `zone` unless the text named its own. Throws as [#local] does.
    public long instant(Zone zone) {
        return (hasZone ? writtenZone : zone).toInstant(local());
    }

    private boolean parseInGeneral(String text) {
        try {
            // Most bad text shows here, at no cost of an exception.
            ParsePosition position = new ParsePosition(0);
            if (formatter.parseUnresolved(text, position) == null || position.getIndex() < text.length()) {
                return false;
            }
            TemporalAccessor parsed = formatter.parse(text);
            days = date(parsed).toEpochDay();
            time = time(parsed).toNanoOfDay() / 1000;
            ZoneId zone = parsed.query(TemporalQueries.zone());
            hasZone = zone != null;
            if (zone != null && !zone.equals(writtenZone.id())) {
                writtenZone = new Zone(zone);
            }
            return true;
        } catch (DateTimeException _) {
            return false;
        }
    }

    private static LocalDate date(TemporalAccessor parsed) {
        LocalDate whole = parsed.query(TemporalQueries.localDate());
        if (whole != null) {
            return whole;
        }
        int year = field(parsed, YEAR, 1970);
        if (!parsed.isSupported(DAY_OF_YEAR)) {
            return LocalDate.of(year, field(parsed, MONTH_OF_YEAR, 1), field(parsed, DAY_OF_MONTH, 1));
        }
        LocalDate date = LocalDate.ofYearDay(year, parsed.get(DAY_OF_YEAR));
        if (field(parsed, MONTH_OF_YEAR, date.getMonthValue()) != date.getMonthValue()
                || field(parsed, DAY_OF_MONTH, date.getDayOfMonth()) != date.getDayOfMonth()) {
            throw new DateTimeException("The day of the year contradicts the month or its day");
        }
        return date;
    }

    private static LocalTime time(TemporalAccessor parsed) {
        LocalTime whole = parsed.query(TemporalQueries.localTime());
        return whole != null
                ? whole
                : LocalTime.of(
                        field(parsed, HOUR_OF_DAY, field(parsed, HOUR_OF_AMPM, 12 * field(parsed, AMPM_OF_DAY, 0))),
                        field(parsed, MINUTE_OF_HOUR, 0),
                        field(parsed, SECOND_OF_MINUTE, 0),
                        field(parsed, NANO_OF_SECOND, 0));
    }

    private static int field(TemporalAccessor parsed, ChronoField field, int fallback) {
        return parsed.isSupported(field) ? parsed.get(field) : fallback;
    }
}
