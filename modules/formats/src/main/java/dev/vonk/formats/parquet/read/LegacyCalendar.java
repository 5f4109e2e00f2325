package dev.vonk.formats.parquet.read;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.formats.parquet.Footer;
import dev.vonk.formats.parquet.ReadOptions;
import dev.vonk.functions.datetime.HybridCalendar;
import dev.vonk.functions.datetime.HybridCalendar.Rebase;
import java.util.Objects;
import java.util.function.LongUnaryOperator;

/// Which calendar a file's old dates and timestamps are in.
record LegacyCalendar(HybridCalendar datetimes, HybridCalendar int96s) {
    /// A file that Spark wrote says which calendar it uses. For any other, the user does.
    static LegacyCalendar of(Footer footer, ReadOptions options) {
        String version = footer.note("org.apache.spark.version");
        String zone = Objects.requireNonNullElse(footer.note("org.apache.spark.timeZone"), options.timeZone());
        Rebase dates = version == null
                ? options.dates()
                : mode(version.compareTo("3.0.0") < 0 || footer.note("org.apache.spark.legacyDateTime") != null);
        Rebase int96 = version == null
                ? options.int96()
                : mode(version.compareTo("3.1.0") < 0 || footer.note("org.apache.spark.legacyINT96") != null);
        return new LegacyCalendar(
                new HybridCalendar(dates, zone, "the option datetimeRebaseMode"),
                new HybridCalendar(int96, zone, "the option int96RebaseMode"));
    }

    private static Rebase mode(boolean legacy) {
        return legacy ? Rebase.LEGACY : Rebase.CORRECTED;
    }

    Conversion dates() {
        return unlessCorrected(datetimes, datetimes::readDay);
    }

    Conversion timestamps() {
        return unlessCorrected(datetimes, datetimes::readMicros);
    }

    Conversion int96() {
        return unlessCorrected(int96s, int96s::readMicros);
    }

    /// Whether rebasing leaves a column's bounds true. A Julian leap day and the day after it become one day, so
    /// the times within them change places.
    boolean keepsOrder(DataType type, long least) {
        return type != SimpleType.TIMESTAMP
                || datetimes.mode() == Rebase.CORRECTED
                || least >= HybridCalendar.FIRST_COMMON_MICROS;
    }

    private static Conversion unlessCorrected(HybridCalendar calendar, LongUnaryOperator rebase) {
        return calendar.mode() == Rebase.CORRECTED ? Conversion.NONE : Conversion.each(rebase);
    }
}
