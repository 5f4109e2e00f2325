package dev.vonk.formats.parquet.read;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.formats.parquet.Footer;
import dev.vonk.formats.parquet.ReadOptions;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;

/// Spark before version 3, and later ones when told to, count old days in the Julian calendar and old times with
/// `java.util`'s zone offsets. Rebasing gives the value that has the same date and clock reading today.
record LegacyCalendar(ReadOptions.Rebase dateMode, ReadOptions.Rebase int96Mode, String zone) {
    /// 1582-10-15 and 1900-01-01T00:00Z, from which on the two ways of counting agree.
    private static final long FIRST_COMMON_DAY = -141_427;

    private static final long FIRST_COMMON_MICROS = -2_208_988_800_000_000L;
    private static final long MICROS_PER_SECOND = 1_000_000;

    /// A file that Spark wrote says which calendar it uses. For any other, the user does.
    static LegacyCalendar of(Footer footer, ReadOptions options) {
        String version = footer.note("org.apache.spark.version");
        String zone = Objects.requireNonNullElse(footer.note("org.apache.spark.timeZone"), options.timeZone());
        if (version == null) {
            return new LegacyCalendar(options.dates(), options.int96(), zone);
        }
        return new LegacyCalendar(
                mode(version.compareTo("3.0.0") < 0 || footer.note("org.apache.spark.legacyDateTime") != null),
                mode(version.compareTo("3.1.0") < 0 || footer.note("org.apache.spark.legacyINT96") != null),
                zone);
    }

    private static ReadOptions.Rebase mode(boolean legacy) {
        return legacy ? ReadOptions.Rebase.LEGACY : ReadOptions.Rebase.CORRECTED;
    }

    Conversion dates() {
        return before(FIRST_COMMON_DAY, dateMode, "datetimeRebaseMode", LegacyCalendar::rebaseDay);
    }

    Conversion timestamps() {
        return before(FIRST_COMMON_MICROS, dateMode, "datetimeRebaseMode", this::rebaseMicros);
    }

    Conversion int96() {
        return before(FIRST_COMMON_MICROS, int96Mode, "int96RebaseMode", this::rebaseMicros);
    }

    /// Whether rebasing leaves a column's bounds true. A Julian leap day and the day after it become one day, so
    /// the times within them change places.
    boolean keepsOrder(DataType type, long least) {
        return type != SimpleType.TIMESTAMP || dateMode == ReadOptions.Rebase.CORRECTED || least >= FIRST_COMMON_MICROS;
    }

    private static Conversion before(long limit, ReadOptions.Rebase mode, String option, LongUnaryOperator rebase) {
        if (mode == ReadOptions.Rebase.CORRECTED) {
            return Conversion.NONE;
        }
        return Conversion.each(value -> {
            if (value < limit && mode == ReadOptions.Rebase.EXCEPTION) {
                throw new VonkException(
                        VonkException.Kind.RUNTIME,
                        "INCONSISTENT_BEHAVIOR_CROSS_VERSION.READ_ANCIENT_DATETIME",
                        "Dates before 1582-10-15 and timestamps before 1900 depend on the writer's calendar. Set the option "
                                + option + " to LEGACY if Spark 2 or Hive wrote the file, and to CORRECTED otherwise.");
            }
            return value < limit ? rebase.applyAsLong(value) : value;
        });
    }

    private static long rebaseDay(long day) {
        return date(hybrid(ZoneOffset.UTC, day * (Conversions.MICROS_PER_DAY / 1000)))
                .toEpochDay();
    }

    private long rebaseMicros(long micros) {
        ZoneId id = ZoneId.of(zone, ZoneId.SHORT_IDS);
        Calendar then = hybrid(id, Math.floorDiv(micros, 1000));
        long second = date(then)
                .atTime(then.get(Calendar.HOUR_OF_DAY), then.get(Calendar.MINUTE), then.get(Calendar.SECOND))
                .atZone(id)
                .withLaterOffsetAtOverlap()
                .toEpochSecond();
        return second * MICROS_PER_SECOND + Math.floorMod(micros, MICROS_PER_SECOND);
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
