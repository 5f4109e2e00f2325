package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/// Spark before version 3, Hive and `java.sql` count old days in the Julian calendar, and old times with `java.util`'s
/// zone offsets. Rebasing gives the value that has the same date and clock reading in the other way of counting.
///
/// @param zone the writer's time zone
/// @param option what a user sets to choose the mode, for messages
public record HybridCalendar(Rebase mode, String zone, String option) {
    /// 1582-10-15 and 1900-01-01T00:00Z, from which on the two ways of counting agree.
    public static final long FIRST_COMMON_DAY = -141_427;

    public static final long FIRST_COMMON_MICROS = -2_208_988_800_000_000L;

    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long MILLIS_PER_DAY = 86_400_000;
    private static final LocalDate FIRST_SKIPPED_DAY = LocalDate.of(1582, 10, 5);

    /// Spark's names for what to do with old values: leave them, rebase them, or refuse them.
    public enum Rebase {
        CORRECTED,
        LEGACY,
        EXCEPTION;

        public static Rebase named(String name, String option) {
            try {
                return valueOf(name.toUpperCase(Locale.ROOT));
            } catch (IllegalArgumentException e) {
                throw new VonkException(
                        VonkException.Kind.ILLEGAL_ARGUMENT,
                        "INVALID_CONF_VALUE.OUT_OF_RANGE_OF_OPTIONS",
                        option + " must be CORRECTED, LEGACY or EXCEPTION, not '" + name + "'.",
                        e);
            }
        }
    }

    public long readDay(long stored) {
        return stored < FIRST_COMMON_DAY && rebases("READ")
                ? date(hybrid(ZoneOffset.UTC, stored * MILLIS_PER_DAY)).toEpochDay()
                : stored;
    }

    public long readMicros(long stored) {
        if (stored >= FIRST_COMMON_MICROS || !rebases("READ")) {
            return stored;
        }
        Calendar then = hybrid(zoneId(), Math.floorDiv(stored, 1000));
        long second = date(then)
                .atTime(then.get(Calendar.HOUR_OF_DAY), then.get(Calendar.MINUTE), then.get(Calendar.SECOND))
                .atZone(zoneId())
                .withLaterOffsetAtOverlap()
                .toEpochSecond();
        return second * MICROS_PER_SECOND + Math.floorMod(stored, MICROS_PER_SECOND);
    }

    public long writeDay(long day) {
        return day < FIRST_COMMON_DAY && rebases("WRITE")
                ? Math.floorDiv(millis(LocalDate.ofEpochDay(day).atStartOfDay(), ZoneOffset.UTC), MILLIS_PER_DAY)
                : day;
    }

    public long writeMicros(long micros) {
        if (micros >= FIRST_COMMON_MICROS || !rebases("WRITE")) {
            return micros;
        }
        Instant second = Instant.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND));
        return millis(LocalDateTime.ofInstant(second, zoneId()), zoneId()) * 1000
                + Math.floorMod(micros, MICROS_PER_SECOND);
    }

    private boolean rebases(String direction) {
        if (mode == Rebase.EXCEPTION) {
            throw new VonkException(
                    VonkException.Kind.RUNTIME,
                    "INCONSISTENT_BEHAVIOR_CROSS_VERSION." + direction + "_ANCIENT_DATETIME",
                    "Dates before 1582-10-15 and timestamps before 1900 depend on the calendar. Set " + option
                            + " to LEGACY for the files of Spark 2 or Hive, and to CORRECTED otherwise.");
        }
        return mode == Rebase.LEGACY;
    }

    private ZoneId zoneId() {
        return ZoneId.of(zone, ZoneId.SHORT_IDS);
    }

    /// The ten days that the hybrid calendar skips become the day after them.
    private static long millis(LocalDateTime reading, ZoneId zone) {
        LocalDate day = reading.toLocalDate();
        if (!day.isBefore(FIRST_SKIPPED_DAY) && day.toEpochDay() < FIRST_COMMON_DAY) {
            day = LocalDate.ofEpochDay(FIRST_COMMON_DAY);
        }
        Calendar calendar = hybrid(zone, 0);
        calendar.clear();
        calendar.set(
                day.getYear(),
                day.getMonthValue() - 1,
                day.getDayOfMonth(),
                reading.getHour(),
                reading.getMinute(),
                reading.getSecond());
        return calendar.getTimeInMillis();
    }

    private static Calendar hybrid(ZoneId zone, long millis) {
        Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
        calendar.setTimeInMillis(millis);
        return calendar;
    }

    private static LocalDate date(Calendar hybrid) {
        int year = hybrid.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - hybrid.get(Calendar.YEAR)
                : hybrid.get(Calendar.YEAR);
        return LocalDate.of(year, hybrid.get(Calendar.MONTH) + 1, 1).plusDays(hybrid.get(Calendar.DAY_OF_MONTH) - 1L);
    }
}
