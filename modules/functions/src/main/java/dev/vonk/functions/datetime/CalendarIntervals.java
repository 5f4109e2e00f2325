package dev.vonk.functions.datetime;

import dev.vonk.data.CalendarInterval;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Zone;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import org.jspecify.annotations.Nullable;

/// Arithmetic with calendar intervals. Each is an [Int128], with its words as [CalendarInterval] lays them out.
public final class CalendarIntervals {
    private static final SimpleType TYPE = SimpleType.CALENDAR_INTERVAL;

    private CalendarIntervals() {}

    /// Binds `+`, `-`, `*` or `/` where an operand is a calendar interval, or returns null.
    public static @Nullable Expression bind(Binding call) {
        if (call.type(0) != TYPE && call.type(1) != TYPE) {
            return null;
        }
        String operator = call.name();
        boolean swap = operator.equals("+") ? call.type(1) != TYPE : operator.equals("*") && call.type(0) != TYPE;
        Expression left = call.argument(swap ? 1 : 0);
        Expression right = call.argument(swap ? 0 : 1);
        if (operator.equals("*") || operator.equals("/")) {
            return call.call(operator.equals("*") ? "multiply_interval" : "divide_interval", left, right);
        }
        Expression amount = operator.equals("-") ? call.call("negative", call.cast(right, TYPE)) : right;
        if (left.type() == TYPE) {
            return call.call("add_intervals", left, amount);
        }
        return Functions.cast(call.call("add_calendar_interval", left, amount), left.type(), call.mode());
    }

    @Scalar(
            names = "add_intervals",
            types = "calendar_interval, calendar_interval -> calendar_interval",
            fails = Fails.UNDER_ANSI_ELSE_WRAPS,
            internal = true)
    static Int128 add(Row row, Int128 left, Int128 right) {
        long micros = left.low() + right.low();
        boolean wraps = ((left.low() ^ micros) & (right.low() ^ micros)) < 0;
        return result(row, (long) months(left) + months(right), (long) days(left) + days(right), micros, wraps);
    }

    @Scalar(names = "negative", types = "calendar_interval -> calendar_interval", fails = Fails.UNDER_ANSI_ELSE_WRAPS)
    static Int128 negate(Row row, Int128 interval) {
        return result(
                row,
                -(long) months(interval),
                -(long) days(interval),
                -interval.low(),
                interval.low() == Long.MIN_VALUE);
    }

    @Scalar(
            names = "multiply_interval",
            types = "calendar_interval, double -> calendar_interval",
            fails = Fails.UNDER_ANSI_ELSE_WRAPS,
            nulls = Nulls.STRICT_AND_MORE,
            internal = true)
    static Int128 multiply(Row row, Int128 interval, double factor) {
        return rounded(row, months(interval) * factor, days(interval) * factor, (double) interval.low() * factor);
    }

    @Scalar(
            names = "divide_interval",
            types = "calendar_interval, double -> calendar_interval",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE,
            internal = true)
    static Int128 divide(Row row, Int128 interval, double divisor) {
        return divisor == 0
                ? interval.setLong(row.fail(
                        () -> VonkException.arithmetic("INTERVAL_DIVIDED_BY_ZERO", "An interval is divided by zero.")))
                : rounded(row, months(interval) / divisor, days(interval) / divisor, (double) interval.low() / divisor);
    }

    /// A part of a day becomes time, and a part of a month is dropped.
    private static Int128 rounded(Row row, double months, double days, double micros) {
        boolean clipped = (int) months != (long) months || (int) days != (long) days;
        return result(row, (int) months, (int) days, Math.round(micros + Calendar.DAY * (days - (int) days)), clipped);
    }

    private static Int128 result(Row row, long months, long days, long micros, boolean overflowed) {
        if (overflowed || months != (int) months || days != (int) days) {
            var _ = row.overflow(0, CalendarIntervals::overflow);
        }
        return row.decimal().set(CalendarInterval.highWord((int) months, (int) days), micros);
    }

    @Scalar(
            names = "add_calendar_interval",
            types = "timestamp|timestamp_ntz, calendar_interval -> $1",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long addToTimestamp(Row row, Clock clock, long timestamp, Int128 interval) {
        long moved = DateArithmetic.addMonthsToTimestamp(row, clock, timestamp, months(interval));
        return DateArithmetic.move(row, clock.zone(), moved, days(interval), interval.low());
    }

    @Scalar(
            names = "add_calendar_interval",
            types = "date, calendar_interval -> date",
            fails = Fails.IN_ANY_MODE,
            readsMode = true,
            internal = true)
    static long addToDate(Row row, Zone zone, int date, Int128 interval) {
        long moved = Calendar.addMonths(date, months(interval)) + days(interval);
        if (interval.low() != 0 && row.ansi()) {
            return row.fail(
                    () -> new VonkException(
                            Kind.ILLEGAL_ARGUMENT,
                            "INVALID_INTERVAL_WITH_MICROSECONDS_ADDITION",
                            "An interval with hours, minutes or seconds cannot be added to a date. Cast the date to TIMESTAMP."));
        } else if (interval.low() != 0) {
            long instant = DateArithmetic.move(row, zone, zone.toInstant(0), moved, interval.low());
            return Math.floorDiv(zone.toLocal(instant), Calendar.DAY);
        }
        return moved == (int) moved ? moved : row.fail(DateArithmetic::overflow);
    }

    @Scalar(names = "months_of_interval", types = "calendar_interval -> year_month", internal = true)
    static int months(Int128 interval) {
        return CalendarInterval.months(interval.high());
    }

    @Scalar(names = "days_of_interval", types = "calendar_interval -> int", internal = true)
    static int wholeDays(Int128 interval) {
        return days(interval) + (int) (interval.low() / Calendar.DAY);
    }

    @Scalar(names = "time_of_interval", types = "calendar_interval -> day_time", internal = true)
    static long time(Int128 interval) {
        return interval.low();
    }

    private static int days(Int128 interval) {
        return CalendarInterval.days(interval.high());
    }

    /// Text that is not valid gives null in any mode.
    @Scalar(
            names = {Call.CAST, "try_cast"},
            types = "string -> calendar_interval",
            internal = true)
    static Int128 parse(Row row, Text text) {
        return CalendarInterval.parse(text.toString())
                .map(value -> row.decimal()
                        .set(CalendarInterval.highWord(value.months(), value.days()), value.microseconds()))
                .orElseGet(() -> row.decimal().setLong(row.returnNull()));
    }

    static VonkException overflow() {
        return VonkException.arithmetic("ARITHMETIC_OVERFLOW", "The result is too long for an interval.");
    }
}
