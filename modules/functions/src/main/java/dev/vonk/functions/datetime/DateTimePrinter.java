package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Prints dates and times by one of Spark's datetime patterns. It belongs to one thread.
///
/// [PrintSteps] does the usual letters and years, and `java.time` does the rest.
public final class DateTimePrinter {
    private record Compiled(
            DateTimeFormatter formatter, @Nullable PrintSteps steps) {
        static Compiled of(String pattern, Locale locale) {
            DateTimePattern parsed = DateTimePattern.of(pattern, locale, false);
            return new Compiled(parsed.formatter(), PrintSteps.compile(parsed.parts(), locale));
        }
    }

    private static final Function<String, Compiled> IN_ENGLISH =
            DateTimePattern.remembering(pattern -> Compiled.of(pattern, Locale.US));

    private final String pattern;
    private final DateTimeFormatter formatter;
    private final @Nullable PrintSteps steps;
    private final int[] fields = PrintSteps.newFields();
    private final byte[] buffer;

    /// Fails with Spark's condition if the pattern is not valid.
    public DateTimePrinter(String pattern) {
        this(pattern, Locale.US);
    }

    public DateTimePrinter(String pattern, Locale locale) {
        Compiled compiled = locale.equals(Locale.US) ? IN_ENGLISH.apply(pattern) : Compiled.of(pattern, locale);
        this.pattern = pattern;
        formatter = compiled.formatter();
        steps = compiled.steps();
        buffer = new byte[steps == null ? 0 : Math.max(steps.room(), TextWriter.COPIED_AT_ONCE)];
    }

    /// A TIMESTAMP, as the clocks of `zone` show it.
    public void printTimestamp(long instant, Zone zone, TextWriter out) {
        long local = zone.toLocal(instant);
        if (steps == null || !printSteps(steps, local, local - instant, out)) {
            print(
                    Instant.ofEpochSecond(Math.floorDiv(instant, Calendar.SECOND), nanos(instant))
                            .atZone(zone.id()),
                    out);
        }
    }

    /// A TIMESTAMP_NTZ.
    public void printLocal(long local, TextWriter out) {
        if (steps == null || steps.showsZone() || !printSteps(steps, local, 0, out)) {
            print(
                    LocalDateTime.ofEpochSecond(Math.floorDiv(local, Calendar.SECOND), nanos(local), ZoneOffset.UTC),
                    out);
        }
    }

    public void printDate(int days, TextWriter out) {
        boolean inRange = Math.abs((long) days) < Long.MAX_VALUE / Calendar.DAY;
        if (steps == null || steps.showsTime() || !inRange || !printSteps(steps, days * Calendar.DAY, 0, out)) {
            print(LocalDate.ofEpochDay(days), out);
        }
    }

    private boolean printSteps(PrintSteps quick, long local, long offset, TextWriter out) {
        if (!quick.split(local, offset, fields)) {
            return false;
        }
        out.append(buffer, 0, quick.print(fields, buffer));
        return true;
    }

    private static int nanos(long micros) {
        return (int) Math.floorMod(micros, Calendar.SECOND) * 1000;
    }

    private void print(TemporalAccessor value, TextWriter out) {
        try {
            out.append(formatter.format(value));
        } catch (DateTimeException e) {
            throw new VonkException(
                    VonkException.Kind.DATE_TIME,
                    "INVALID_DATETIME_PATTERN.WITH_SUGGESTION",
                    "The pattern '" + pattern + "' cannot print " + value + ": " + e.getMessage() + ".",
                    e);
        }
    }
}
