package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Zone;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import org.jspecify.annotations.Nullable;

/// Moving dates and timestamps, and the distances between them.
public final class DateArithmetic {
    private static final IntervalType DAYS = new IntervalType(Unit.DAY, Unit.DAY);

    private DateArithmetic() {}

    /// Binds `+` or `-` where an operand is a point in time, or returns null.
    public static @Nullable Expression bind(Binding call, boolean subtracts) {
        Expression withCalendarInterval = CalendarIntervals.bind(call);
        if (withCalendarInterval != null) {
            return withCalendarInterval;
        }
        boolean swap = !subtracts && rank(call.type(1)) > rank(call.type(0));
        Expression point = call.argument(swap ? 1 : 0);
        Expression amount = call.argument(swap ? 0 : 1);
        DataType type = point.type();
        if (!subtracts && (Types.isDateTime(type) || type instanceof TimeType) && amount.type() == SimpleType.NULL) {
            amount = new Literal(IntervalType.DAY_TO_SECOND, null);
        }
        DataType other = amount.type();
        if (other instanceof IntervalType interval) {
            if (Types.isDateTime(type)
                    || ((type instanceof StringType || type instanceof TimeType) && !interval.countsMonths())) {
                return shift(call, point, subtracts ? Constants.tryFold(call.call("negative", amount)) : amount);
            } else if (!interval.countsMonths() && type != SimpleType.NULL && rank(type) != rank(other)) {
                throw call.unexpectedType(swap ? 1 : 0, "a date, a timestamp or an interval of days and time");
            }
            return null;
        } else if (subtracts && (Types.isTimestamp(type) || Types.isTimestamp(other))) {
            boolean local = type == SimpleType.TIMESTAMP_NTZ || other == SimpleType.TIMESTAMP_NTZ;
            DataType common = local ? SimpleType.TIMESTAMP_NTZ : SimpleType.TIMESTAMP;
            return call.call("subtract_timestamps", asPoint(call, 0, common), asPoint(call, 1, common));
        }
        if (subtracts && (type instanceof TimeType || other instanceof TimeType)) {
            return call.call("subtract_times", point, amount);
        }
        boolean readAsDate = other == SimpleType.NULL
                || (other instanceof StringType && call.mode().ansi());
        if (subtracts && (other == SimpleType.DATE || (type == SimpleType.DATE && readAsDate))) {
            return call.call("subtract_dates", point, amount);
        } else if (type == SimpleType.DATE && !(other instanceof StringType)) {
            return call.call(subtracts ? "date_sub" : "date_add", point, amount);
        } else if (type == SimpleType.DATE) {
            throw call.unexpectedType(swap ? 0 : 1, "a number of days or an interval");
        }
        return null;
    }

    /// Of the two operands of `+`, the one with the higher rank is the point that is moved.
    private static int rank(DataType type) {
        if (type instanceof IntervalType interval) {
            return interval.countsMonths() ? 1 : 0;
        }
        return type == SimpleType.DATE ? 4 : Types.isTimestamp(type) || type instanceof TimeType ? 3 : 2;
    }

    private static Expression shift(Binding call, Expression point, Expression interval) {
        if (point.type() instanceof TimeType) {
            return call.call("add_to_time", point, interval);
        } else if (point.type() == SimpleType.DATE && interval.type().equals(DAYS)) {
            return call.call(
                    "date_add", point, Constants.tryFold(call.call("extract", Constants.string("day"), interval)));
        }
        Expression moved = call.call("add_interval", point, interval);
        return point.type() instanceof StringType ? call.cast(moved, point.type()) : moved;
    }

    private static Expression asPoint(Binding call, int position, DataType timestamp) {
        DataType type = call.type(position);
        if (!Types.isDateTime(type)
                && !(type instanceof StringType && call.mode().ansi())
                && type != SimpleType.NULL) {
            throw call.unexpectedType(position, "a timestamp");
        }
        return call.cast(call.argument(position), timestamp);
    }

    @Scalar(
            names = {"date_add", "dateadd"},
            types = "date, any",
            about = "The date some days later.",
            example = "date_add(DATE '2024-02-28', 2) => 2024-03-01")
    static Expression bindDateAdd(Binding call) {
        if (call.type(1).isNumeric() && (!call.type(1).isIntegral() || call.type(1) == SimpleType.LONG)) {
            throw call.unexpectedType(1, "INT, SMALLINT or TINYINT");
        } else if (call.type(1) instanceof StringType && !call.mode().ansi()) {
            return call.with(call.argument(0), daysInText(call)).declared();
        }
        return call.declared();
    }

    /// With ANSI off, text can stand for the days only as a constant, and must be a whole number.
    private static Expression daysInText(Binding call) {
        if (!Constants.isFoldable(call.argument(1))) {
            throw call.unexpectedType(1, "INT, SMALLINT or TINYINT");
        }
        try {
            return Constants.fold(Functions.cast(call.argument(1), SimpleType.INT, Mode.NEUTRAL));
        } catch (VonkException _) {
            throw VonkException.analysis(
                    "SECOND_FUNCTION_ARGUMENT_NOT_INTEGER",
                    "The days of `" + call.name() + "` must be a whole number.");
        }
    }

    @Scalar(
            names = "date_sub",
            types = "date, any",
            about = "The date some days earlier.",
            example = "date_sub(DATE '2024-03-01', 1) => 2024-02-29")
    static Expression bindDateSub(Binding call) {
        return bindDateAdd(call);
    }

    @Scalar(
            names = {"date_add", "dateadd"},
            types = "date, int -> date")
    static int addDays(int date, int days) {
        return date + days;
    }

    @Scalar(names = "date_sub", types = "date, int -> date")
    static int subtractDays(int date, int days) {
        return date - days;
    }

    @Scalar(
            names = {"datediff", "date_diff"},
            types = "date, date -> int",
            about = "The days from the second date to the first.",
            example = "datediff(DATE '2024-03-01', DATE '2024-02-01') => 29")
    static int daysBetween(int end, int start) {
        return end - start;
    }

    @Scalar(
            names = "add_months",
            types = "date, int -> date",
            fails = Fails.IN_ANY_MODE,
            about = "The same day some months later, or the last day of a month that is too short.",
            example = "add_months(DATE '2024-01-31', 1) => 2024-02-29")
    static long addMonths(Row row, int date, int months) {
        long moved = Calendar.addMonths(date, months);
        return moved == (int) moved ? moved : row.fail(DateArithmetic::overflow);
    }

    @Scalar(names = "add_interval", types = "date, year_month -> date", fails = Fails.IN_ANY_MODE, internal = true)
    static long addMonthsToDate(Row row, int date, int months) {
        return addMonths(row, date, months);
    }

    @Scalar(
            names = "add_interval",
            types = "timestamp|timestamp_ntz, year_month -> $1",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long addMonthsToTimestamp(Row row, Clock clock, long timestamp, int months) {
        long day = Math.floorDiv(clock.zone().toLocal(timestamp), Calendar.DAY);
        return move(row, clock.zone(), timestamp, Calendar.addMonths(day, months) - day, 0);
    }

    @Scalar(
            names = "add_interval",
            types = "timestamp|timestamp_ntz, day_time -> $1",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long addTime(Row row, Clock clock, long timestamp, long micros) {
        return move(row, clock.zone(), timestamp, micros / Calendar.DAY, micros % Calendar.DAY);
    }

    /// Whole days move the clock, whatever their length. The rest is time that passes.
    static long move(Row row, Zone zone, long timestamp, long days, long micros) {
        try {
            long local = Math.addExact(zone.toLocal(timestamp), Math.multiplyExact(days, Calendar.DAY));
            return Math.addExact(days == 0 ? timestamp : zone.toInstantLike(local, timestamp), micros);
        } catch (ArithmeticException _) {
            return row.fail(DateArithmetic::overflow);
        }
    }

    @Scalar(names = "subtract_dates", types = "date, date", internal = true)
    static Expression bindSubtractDates(Binding call) {
        return call.declared(DAYS);
    }

    @Scalar(names = "subtract_dates", types = "date, date -> day_time", fails = Fails.IN_ANY_MODE, internal = true)
    static long subtractDates(Row row, long end, long start) {
        return Math.abs(end - start) <= Long.MAX_VALUE / Calendar.DAY
                ? (end - start) * Calendar.DAY
                : row.fail(DateArithmetic::overflow);
    }

    @Scalar(
            names = "subtract_timestamps",
            types = "timestamp|timestamp_ntz, timestamp|timestamp_ntz -> day_time",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long subtractTimestamps(Row row, Clock clock, long end, long start) {
        try {
            return Math.subtractExact(clock.zone().toLocal(end), clock.zone().toLocal(start));
        } catch (ArithmeticException _) {
            return row.fail(DateArithmetic::overflow);
        }
    }

    static VonkException overflow() {
        return VonkException.arithmetic(
                "DATETIME_OVERFLOW", "The result lies outside the range of its date or time type.");
    }
}
