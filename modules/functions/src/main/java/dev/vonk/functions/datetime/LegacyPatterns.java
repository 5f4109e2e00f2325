package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/// Patterns under `spark.sql.legacy.timeParserPolicy=LEGACY`, which are those of `SimpleDateFormat`. Its calendar is
/// Julian before 1582, and its zones lack the offsets from before 1900, so such old times cross over by their fields.
@SuppressWarnings("JavaUtilDate")
final class LegacyPatterns {
    private static final long START_OF_1900 = -25_567 * Calendar.DAY;

    private final LastRead<SimpleDateFormat> formats;
    private final Zone zone;
    private final TimeZone oldZone;
    private final GregorianCalendar oldClock;

    LegacyPatterns(Site site) {
        zone = Zone.of(site);
        oldZone = TimeZone.getTimeZone(zone.id());
        oldClock = new GregorianCalendar(oldZone, Locale.US);
        formats = new LastRead<>(site, 1, LegacyPatterns::format);
    }

    static SimpleDateFormat format(String pattern) {
        try {
            SimpleDateFormat format = new SimpleDateFormat(pattern, Locale.US);
            format.setLenient(false);
            return format;
        } catch (IllegalArgumentException e) {
            throw new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "INVALID_DATETIME_PATTERN.WITH_SUGGESTION",
                    "'" + pattern + "' is not a valid legacy datetime pattern: " + e.getMessage() + ".",
                    e);
        }
    }

    /// Parsing the name of a zone changes a format's own.
    private SimpleDateFormat formatOf(Text pattern) {
        SimpleDateFormat format = formats.of(pattern);
        format.setTimeZone(oldZone);
        return format;
    }

    @Scalar(
            names = "legacy_date_format",
            types = "timestamp, string -> string",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static void print(TextWriter out, LegacyPatterns legacy, long instant, Text pattern) {
        out.append(legacy.formatOf(pattern).format(new Date(legacy.toOldMillis(instant))));
    }

    /// Text after what the pattern reads is passed over.
    @Scalar(
            names = "legacy_parse_timestamp",
            types = "string, string -> timestamp",
            fails = Fails.UNDER_ANSI,
            readsMode = true,
            internal = true)
    static long parse(Row row, LegacyPatterns legacy, Text text, Text pattern) {
        Date parsed = legacy.formatOf(pattern).parse(text.toString(), new ParsePosition(0));
        if (parsed == null) {
            return row.fail(() -> Parsing.unreadable("CANNOT_PARSE_TIMESTAMP", text, pattern, "try_to_timestamp"));
        }
        try {
            return legacy.fromOldMillis(parsed.getTime());
        } catch (ArithmeticException _) {
            throw DateArithmetic.overflow();
        }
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
