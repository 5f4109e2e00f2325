package dev.vonk.functions.datetime;

import dev.vonk.data.CalendarInterval;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.plan.expression.Expression;

/// Intervals from counts of their units.
final class MakingIntervals {
    private static final String CALENDAR_UNITS = "int = 0, int = 0, int = 0, int = 0, int = 0, int = 0, numeric = 0";
    private static final int SECONDS_PRECISION = 18;

    private MakingIntervals() {}

    @Scalar(
            names = "make_ym_interval",
            types = "int = 0, int = 0 -> year_month",
            fails = Fails.IN_ANY_MODE,
            about = "The interval of some years and months.",
            example = "make_ym_interval(1, 14) => INTERVAL '2-2' YEAR TO MONTH")
    static long yearMonth(Row row, int years, int months) {
        long total = 12L * years + months;
        return total == (int) total ? total : row.fail(MakingIntervals::overflow);
    }

    @Scalar(
            names = "make_dt_interval",
            types = "int = 0, int = 0, int = 0, numeric = 0",
            about = "The interval of some days, hours, minutes and seconds.",
            example = "make_dt_interval(1, 25, 0, 0.5) => INTERVAL '2 01:00:00.5' DAY TO SECOND")
    static Expression bindDayTime(Binding call) {
        return Arguments.withSeconds(call, call.name(), 3, SECONDS_PRECISION).declared();
    }

    @Scalar(names = "make_dt_interval", types = "int, int, int, decimal -> day_time", fails = Fails.IN_ANY_MODE)
    static long dayTime(Row row, int days, int hours, int minutes, long micros) {
        try {
            return time(24L * days + hours, minutes, micros);
        } catch (ArithmeticException _) {
            return row.fail(MakingIntervals::overflow);
        }
    }

    @Scalar(
            names = "make_interval",
            types = CALENDAR_UNITS,
            about = "The calendar interval of some years, months, weeks, days, hours, minutes and seconds.",
            example = "make_interval(0, 14, 1, 1) => 1 years 2 months 8 days")
    static Expression bindCalendar(Binding call) {
        return Arguments.withSeconds(call, call.name(), 6, SECONDS_PRECISION).declared();
    }

    @Scalar(
            names = "try_make_interval",
            types = CALENDAR_UNITS,
            about = "As `make_interval`, with NULL for an interval that is too long.",
            example = "try_make_interval(2000000000) => NULL")
    static Expression bindTryCalendar(Binding call) {
        return bindCalendar(call);
    }

    @Scalar(
            names = {"make_interval", "try_make_interval"},
            types = "int, int, int, int, int, int, decimal -> calendar_interval",
            fails = Fails.UNDER_ANSI)
    static Int128 calendar(Row row, int years, int months, int weeks, int days, int hours, int minutes, long micros) {
        try {
            long high = CalendarInterval.highWord(
                    Math.toIntExact(12L * years + months), Math.toIntExact(7L * weeks + days));
            return row.decimal().set(high, time(hours, minutes, micros));
        } catch (ArithmeticException _) {
            return row.decimal().setLong(row.fail(CalendarIntervals::overflow));
        }
    }

    private static long time(long hours, int minutes, long micros) {
        return Math.addExact(Math.multiplyExact(60 * hours + minutes, Unit.MINUTE.length()), micros);
    }

    private static VonkException overflow() {
        return VonkException.arithmetic(
                "INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION", "The interval is too long for its type.");
    }
}
