package dev.vonk.functions.cast;

import static dev.vonk.functions.cast.CastRules.TRY_CAST;
import static dev.vonk.plan.expression.Call.CAST;

import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.datetime.Calendar;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Zone;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;

/// Casts from and to dates, times, timestamps and intervals, apart from those of strings. As a number, a timestamp
/// counts seconds and an interval counts its last unit.
final class TimeCasts {
    private static final int MICROSECOND_DIGITS = 6;

    private TimeCasts() {}

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "date -> timestamp_ntz",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long dateToLocal(Row row, Conversion cast, long days) {
        return Math.abs(days) <= Long.MAX_VALUE / Calendar.DAY
                ? days * Calendar.DAY
                : row.fail(() -> cast.overflow(LocalDate.ofEpochDay(days)));
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "date -> timestamp",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long dateToTimestamp(Row row, Conversion cast, Zone zone, long days) {
        return zone.toInstant(dateToLocal(row, cast, days));
    }

    @Scalar(names = CAST, types = "timestamp_ntz -> date", internal = true)
    static long localToDate(long local) {
        return Math.floorDiv(local, Calendar.DAY);
    }

    @Scalar(names = CAST, types = "timestamp -> date", internal = true)
    static long timestampToDate(Zone zone, long instant) {
        return localToDate(zone.toLocal(instant));
    }

    @Scalar(names = CAST, types = "timestamp -> timestamp_ntz", internal = true)
    static long toLocal(Zone zone, long instant) {
        return zone.toLocal(instant);
    }

    @Scalar(names = CAST, types = "timestamp_ntz -> timestamp", internal = true)
    static long toInstant(Zone zone, long local) {
        return zone.toInstant(local);
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "timestamp -> integral",
            readsMode = true,
            internal = true)
    static long toSeconds(Row row, Conversion cast, long instant) {
        long seconds = Math.floorDiv(instant, Calendar.SECOND);
        long wrapped = cast.wrap(seconds);
        return wrapped == seconds || cast.wrapsTimestamps
                ? wrapped
                : row.fail(() -> cast.overflow(Instant.ofEpochSecond(seconds)));
    }

    @Scalar(names = CAST, types = "timestamp -> double", internal = true)
    static double toDouble(long instant) {
        return (double) instant / Calendar.SECOND;
    }

    @Scalar(names = CAST, types = "timestamp -> float", internal = true)
    static float toFloat(long instant) {
        return (float) toDouble(instant);
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "timestamp -> decimal",
            internal = true)
    static Int128 toDecimal(Row row, Conversion cast, long instant) {
        return NumberCasts.doubleToDecimal(row, cast, toDouble(instant));
    }

    @Scalar(names = CAST, types = "boolean -> timestamp", internal = true)
    static Kernel fromBoolean(Site site) {
        return Kernel.IDENTITY;
    }

    @Scalar(names = CAST, types = "integral -> timestamp", internal = true)
    static long fromSeconds(long seconds) {
        return java.util.concurrent.TimeUnit.SECONDS.toMicros(seconds);
    }

    @Scalar(names = CAST, types = "decimal -> timestamp", internal = true)
    static long fromDecimal(Conversion cast, Int128 seconds) {
        return seconds.toDecimal(cast.fromScale - MICROSECOND_DIGITS).longValue();
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "floating -> timestamp",
            internal = true)
    static long fromDouble(Row row, Conversion cast, double seconds) {
        return Double.isFinite(seconds)
                ? NumberCasts.truncate(row, cast, seconds * Calendar.SECOND)
                : row.fail(() -> cast.malformed(seconds));
    }

    @Scalar(names = CAST, types = "time -> time", internal = true)
    static long truncateTime(Conversion cast, long nanos) {
        return nanos - nanos % ((TimeType) cast.to).step();
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "time -> integral",
            internal = true)
    static long timeToSeconds(Row row, Conversion cast, long nanos) {
        long seconds = nanos / 1000 / Calendar.SECOND;
        return cast.wrap(seconds) == seconds ? seconds : row.fail(() -> cast.overflow(LocalTime.ofNanoOfDay(nanos)));
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "time -> decimal",
            internal = true)
    static Int128 timeToDecimal(Row row, Conversion cast, long nanos) {
        return unscaledToDecimal(row, cast, nanos / 1000, MICROSECOND_DIGITS);
    }

    @Scalar(names = CAST, types = "interval -> interval", internal = true)
    static long truncateInterval(Conversion cast, long value) {
        return value - value % smallestStep((IntervalType) cast.to);
    }

    static long smallestStep(IntervalType type) {
        return type.end() == Unit.SECOND ? 1 : type.end().length();
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "interval -> integral",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long intervalToInteger(Row row, Conversion cast, long value) {
        long units = value / ((IntervalType) cast.from).end().length();
        return cast.wrap(units) == units ? units : row.fail(() -> cast.overflow(units));
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "interval -> decimal",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static Int128 intervalToDecimal(Row row, Conversion cast, long value) {
        IntervalType type = (IntervalType) cast.from;
        int scale = type.end() == Unit.SECOND ? MICROSECOND_DIGITS : 0;
        return unscaledToDecimal(row, cast, value / smallestStep(type), scale);
    }

    private static Int128 unscaledToDecimal(Row row, Conversion cast, long unscaled, int scale) {
        Int128 result = row.decimal().setLong(unscaled);
        return result.rescale(cast.toScale - scale) && result.fits(cast.toPrecision)
                ? result
                : result.setLong(row.fail(() -> cast.tooManyDigits(BigDecimal.valueOf(unscaled, scale))));
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "integral|decimal -> interval",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long toInterval(Row row, Conversion cast, Int128 value) {
        long high = value.high();
        long low = value.low();
        boolean fits = value.multiply(0, ((IntervalType) cast.to).end().length()) && value.rescale(-cast.fromScale);
        return fits && value.fitsLong() && cast.wrap(value.low()) == value.low()
                ? value.low()
                : row.fail(() -> cast.overflow(value.set(high, low).toDecimal(cast.fromScale)));
    }
}
