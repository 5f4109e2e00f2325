package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Zone;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/// A pattern as Spark 2 read it, which is as `SimpleDateFormat` does. Its calendar is Julian before 1582, and its
/// zones lack the offsets from before 1900, so such old times cross over by their fields.
@SuppressWarnings("JavaUtilDate")
public final class LegacyFormat {
    private static final long START_OF_1900 = -25_567 * Calendar.DAY;

    private final SimpleDateFormat format;
    private final Zone zone;
    private final TimeZone oldZone;
    private final GregorianCalendar oldClock;

    /// @param lenient whether the 32nd of one month is the 1st of the next, as it is in CSV and JSON
    public LegacyFormat(String pattern, Zone zone, Locale locale, boolean lenient) {
        format = compile(pattern, locale);
        format.setLenient(lenient);
        this.zone = zone;
        oldZone = TimeZone.getTimeZone(zone.id());
        oldClock = new GregorianCalendar(oldZone, Locale.US);
    }

    /// Null for a pattern that Spark 2 did not take.
    public static @Nullable LegacyFormat ifValid(String pattern, Zone zone, Locale locale, boolean lenient) {
        try {
            return new LegacyFormat(pattern, zone, locale, lenient);
        } catch (VonkException _) {
            return null;
        }
    }

    static SimpleDateFormat compile(String pattern, Locale locale) {
        try {
            return new SimpleDateFormat(pattern, locale);
        } catch (IllegalArgumentException e) {
            throw new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "INVALID_DATETIME_PATTERN.WITH_SUGGESTION",
                    "'" + pattern + "' is not a valid legacy datetime pattern: " + e.getMessage() + ".",
                    e);
        }
    }

    public String print(long instant) {
        return inOurZone().format(new Date(toOldMillis(instant)));
    }

    /// Null if the text is no time. Text after what the pattern reads is passed over.
    public @Nullable Long parse(Text text) {
        Date parsed = inOurZone().parse(text.toString(), new ParsePosition(0));
        try {
            return parsed == null ? null : fromOldMillis(parsed.getTime());
        } catch (ArithmeticException _) {
            throw DateArithmetic.overflow();
        }
    }

    /// For text that today's patterns do not take, under `timeParserPolicy=EXCEPTION`.
    public void requireUnreadable(Text text) {
        if (inOurZone().parse(text.toString(), new ParsePosition(0)) != null) {
            throw new VonkException(
                    Kind.RUNTIME,
                    "INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER",
                    "'" + text + "' does not fit the pattern '" + format.toPattern() + "', though Spark 2 read it. Set "
                            + "spark.sql.legacy.timeParserPolicy to LEGACY to read it so, or to CORRECTED to count "
                            + "it as invalid.");
        }
    }

    /// Parsing the name of a zone changes a format's own.
    private SimpleDateFormat inOurZone() {
        format.setTimeZone(oldZone);
        return format;
    }

    private long toOldMillis(long instant) {
        if (instant >= START_OF_1900) {
            return Math.floorDiv(instant, 1000);
        }
        long local = zone.toLocal(instant);
        long civil = Calendar.civil(Math.floorDiv(local, Calendar.DAY));
        int time = (int) (Math.floorMod(local, Calendar.DAY) / 1000);
        oldClock.clear();
        oldClock.set(Calendar.year(civil), Calendar.month(civil) - 1, Calendar.day(civil), 0, 0, 0);
        oldClock.set(GregorianCalendar.MILLISECOND, time);
        return oldClock.getTimeInMillis();
    }

    private long fromOldMillis(long millis) {
        long micros = Math.multiplyExact(millis, 1000);
        if (micros >= START_OF_1900) {
            return micros;
        }
        oldClock.setTimeInMillis(millis);
        int year = oldClock.get(GregorianCalendar.YEAR);
        long days = Calendar.days(
                oldClock.get(GregorianCalendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
                oldClock.get(GregorianCalendar.MONTH) + 1,
                oldClock.get(GregorianCalendar.DAY_OF_MONTH));
        return zone.toInstant(
                Calendar.timestamp(days, Math.floorMod(micros + 1000L * oldZone.getOffset(millis), Calendar.DAY)));
    }
}
