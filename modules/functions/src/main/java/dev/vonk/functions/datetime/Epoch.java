package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.plan.expression.Expression;

/// Dates and timestamps as counts from the start of 1970.
final class Epoch {
    private Epoch() {}

    @Scalar(
            names = "timestamp_seconds",
            types = "any",
            about = "The timestamp some seconds, which may have a fraction, after the start of 1970 in UTC.",
            example = "unix_millis(timestamp_seconds(1.5)) => 1500")
    static Expression bindSeconds(Binding call) {
        Arguments.require(call, 0, DataType::isNumeric, "a number");
        return call.declared();
    }

    @Scalar(names = "timestamp_seconds", types = "integral -> timestamp", fails = Fails.IN_ANY_MODE)
    static long fromSeconds(Row row, long seconds) {
        return scaled(row, seconds, Calendar.SECOND);
    }

    @Scalar(names = "timestamp_seconds", types = "floating -> timestamp", nulls = Nulls.STRICT_AND_MORE)
    static long fromDouble(Row row, double seconds) {
        return Double.isFinite(seconds) ? (long) (seconds * Calendar.SECOND) : row.returnNull();
    }

    record Scale(int digits) {
        static Scale of(Site site) {
            return new Scale(((DecimalType) site.type(0)).scale());
        }
    }

    @Scalar(names = "timestamp_seconds", types = "decimal -> timestamp", fails = Fails.IN_ANY_MODE)
    static long fromDecimal(Row row, Scale scale, Int128 seconds) {
        Int128 back = row.decimal();
        int shift = 6 - scale.digits();
        long high = seconds.high();
        long low = seconds.low();
        boolean exact = seconds.rescale(shift)
                && seconds.fitsLong()
                && back.setLong(seconds.low()).rescale(-shift)
                && back.high() == high
                && back.low() == low;
        return exact
                ? seconds.low()
                : row.fail(() -> VonkException.arithmetic(
                        "DATETIME_OVERFLOW",
                        "No timestamp lies exactly " + back.set(high, low).toDecimal(scale.digits())
                                + " seconds from 1970."));
    }

    @Scalar(
            names = "timestamp_millis",
            types = "integral -> timestamp",
            fails = Fails.IN_ANY_MODE,
            about = "The timestamp some milliseconds after the start of 1970 in UTC.",
            example = "unix_micros(timestamp_millis(2)) => 2000")
    static long fromMillis(Row row, long millis) {
        return scaled(row, millis, 1000);
    }

    @Scalar(
            names = "timestamp_micros",
            types = "integral -> timestamp",
            about = "The timestamp some microseconds after the start of 1970 in UTC.",
            example = "unix_millis(timestamp_micros(2000)) => 2")
    static Kernel fromMicros(Site site) {
        return Kernel.IDENTITY;
    }

    private static long scaled(Row row, long count, long unit) {
        long micros = count * unit;
        return Math.multiplyHigh(count, unit) == micros >> 63 ? micros : row.fail(DateArithmetic::overflow);
    }

    @Scalar(
            names = {"unix_seconds", "unix_millis", "unix_micros"},
            types = "any")
    static Expression bindCount(Binding call) {
        Arguments.require(call, 0, SimpleType.TIMESTAMP::equals, "a TIMESTAMP");
        return call.declared();
    }

    @Scalar(
            names = "unix_seconds",
            types = "timestamp -> bigint",
            about = "The whole seconds since the start of 1970 in UTC.",
            example = "unix_seconds(TIMESTAMP '1970-01-01 00:00:01.9Z') => 1")
    static long toSeconds(long instant) {
        return Math.floorDiv(instant, Calendar.SECOND);
    }

    @Scalar(
            names = "unix_millis",
            types = "timestamp -> bigint",
            about = "The whole milliseconds since the start of 1970 in UTC.",
            example = "unix_millis(TIMESTAMP '1970-01-01 00:00:01.9Z') => 1900")
    static long toMillis(long instant) {
        return Math.floorDiv(instant, 1000);
    }

    @Scalar(
            names = "unix_micros",
            types = "timestamp -> bigint",
            about = "The microseconds since the start of 1970 in UTC.",
            example = "unix_micros(TIMESTAMP '1970-01-01 00:00:01.9Z') => 1900000")
    static Kernel toMicros(Site site) {
        return Kernel.IDENTITY;
    }

    @Scalar(
            names = "unix_date",
            types = "any",
            about = "The days since 1970-01-01.",
            example = "unix_date(DATE '1970-01-03') => 2")
    static Expression bindDays(Binding call) {
        Arguments.require(call, 0, SimpleType.DATE::equals, "a DATE");
        return call.declared();
    }

    @Scalar(names = "unix_date", types = "date -> int")
    static Kernel toDays(Site site) {
        return Kernel.IDENTITY;
    }

    @Scalar(
            names = "date_from_unix_date",
            types = "int -> date",
            about = "The date some days after 1970-01-01.",
            example = "date_from_unix_date(2) => 1970-01-03")
    static Kernel fromDays(Site site) {
        return Kernel.IDENTITY;
    }
}
