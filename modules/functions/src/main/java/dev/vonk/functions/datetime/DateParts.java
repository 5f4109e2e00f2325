package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;
import java.util.Locale;

/// The fields of dates, timestamps and intervals.
final class DateParts {
    private DateParts() {}

    @Scalar(
            names = "year",
            types = "date -> int",
            about = "The year of a date.",
            example = "year(DATE '2024-02-29') => 2024")
    static int year(int days) {
        return Calendar.year(Calendar.civil(days));
    }

    @Scalar(
            names = "quarter",
            types = "date -> int",
            about = "The quarter of the year, from 1 to 4.",
            example = "quarter(DATE '2024-04-01') => 2")
    static int quarter(int days) {
        return (month(days) + 2) / 3;
    }

    @Scalar(
            names = "month",
            types = "date -> int",
            about = "The month of a date, from 1 to 12.",
            example = "month(DATE '2024-02-29') => 2")
    static int month(int days) {
        return Calendar.month(Calendar.civil(days));
    }

    @Scalar(
            names = {"day", "dayofmonth"},
            types = "date -> int",
            about = "The day of the month.",
            example = "day(DATE '2024-02-29') => 29")
    static int day(int days) {
        return Calendar.day(Calendar.civil(days));
    }

    @Scalar(
            names = "dayofweek",
            types = "date -> int",
            about = "The day of the week, from 1 for Sunday to 7 for Saturday.",
            example = "dayofweek(DATE '2024-02-29') => 5")
    static int dayOfWeek(int days) {
        return Calendar.weekday(days + 1L) + 1;
    }

    @Scalar(
            names = "weekday",
            types = "date -> int",
            about = "The day of the week, from 0 for Monday to 6 for Sunday.",
            example = "weekday(DATE '2024-02-29') => 3")
    static int weekday(int days) {
        return Calendar.weekday(days);
    }

    @Scalar(
            names = "dayofyear",
            types = "date -> int",
            about = "The day of the year, from 1.",
            example = "dayofyear(DATE '2024-02-29') => 60")
    static long dayOfYear(int days) {
        return Calendar.dayOfYear(days);
    }

    @Scalar(
            names = "weekofyear",
            types = "date -> int",
            about = "The ISO number of the week.",
            example = "weekofyear(DATE '2021-01-03') => 53")
    static long weekOfYear(int days) {
        return (dayOfYear(thursday(days)) + 6) / 7;
    }

    @Scalar(names = "yearofweek", types = "date -> int", internal = true)
    static int yearOfWeek(int days) {
        return year(thursday(days));
    }

    /// A week belongs to the year of its Thursday.
    private static int thursday(int days) {
        return days - Calendar.weekday(days) + 3;
    }

    @Scalar(
            names = "hour",
            types = "timestamp|timestamp_ntz -> int",
            about = "The hour of the day.",
            example = "hour(TIMESTAMP '2024-02-29 13:14:15') => 13")
    static long hour(Clock clock, long timestamp) {
        return clock.timeOfDay(timestamp) / (3600 * Calendar.SECOND);
    }

    @Scalar(
            names = "minute",
            types = "timestamp|timestamp_ntz -> int",
            about = "The minute of the hour.",
            example = "minute(TIMESTAMP '2024-02-29 13:14:15') => 14")
    static long minute(Clock clock, long timestamp) {
        return clock.timeOfDay(timestamp) / (60 * Calendar.SECOND) % 60;
    }

    @Scalar(
            names = "second",
            types = "timestamp|timestamp_ntz -> int",
            about = "The whole seconds of the minute.",
            example = "second(TIMESTAMP '2024-02-29 13:14:15.9') => 15")
    static long second(Clock clock, long timestamp) {
        return secondWithFraction(clock, timestamp) / Calendar.SECOND;
    }

    @Scalar(names = "second_with_fraction", types = "timestamp|timestamp_ntz -> decimal", internal = true)
    static long secondWithFraction(Clock clock, long timestamp) {
        return clock.timeOfDay(timestamp) % (60 * Calendar.SECOND);
    }

    @Scalar(names = "hour", types = "time -> int")
    static long hourOfTime(long nanos) {
        return nanos / (1000 * Unit.HOUR.length());
    }

    @Scalar(names = "minute", types = "time -> int")
    static long minuteOfTime(long nanos) {
        return nanos / (1000 * Unit.MINUTE.length()) % 60;
    }

    @Scalar(names = "second", types = "time -> int")
    static long secondOfTime(long nanos) {
        return secondOfTimeWithFraction(nanos) / Calendar.SECOND;
    }

    @Scalar(names = "second_with_fraction", types = "time -> decimal", internal = true)
    static long secondOfTimeWithFraction(long nanos) {
        return nanos / 1000 % Unit.MINUTE.length();
    }

    @Scalar(names = "interval_part", types = "interval, bigint, bigint -> any", internal = true)
    static long intervalPart(long interval, long unit, long nextUnit) {
        return (nextUnit == 0 ? interval : interval % nextUnit) / Math.max(1, unit);
    }

    @Scalar(
            names = {"extract", "date_part", "datepart"},
            types = "any, any",
            about = "A field, given by its name, of a date, a time, a timestamp or an interval.",
            example = "extract(QUARTER FROM DATE '2024-04-01') => 2")
    static Expression extract(Binding call) {
        if (!Constants.isFoldable(call.argument(0))
                || !(call.type(0) instanceof StringType || call.type(0) == SimpleType.NULL)) {
            throw VonkException.analysis(
                    "NON_FOLDABLE_ARGUMENT", "The field of `" + call.name() + "` must be a constant string.");
        }
        Object written = Constants.fold(call.argument(0)).value();
        Expression source = call.argument(1);
        if (written == null) {
            return new Literal(SimpleType.DOUBLE, null);
        }
        String part = switch (written.toString().toUpperCase(Locale.ROOT)) {
            case "YEAR", "Y", "YEARS", "YR", "YRS" -> "year";
            case "YEAROFWEEK" -> "yearofweek";
            case "QUARTER", "QTR" -> "quarter";
            case "MONTH", "MON", "MONS", "MONTHS" -> "month";
            case "WEEK", "W", "WEEKS" -> "weekofyear";
            case "DAY", "D", "DAYS" -> "day";
            case "DAYOFWEEK", "DOW" -> "dayofweek";
            case "DAYOFWEEK_ISO", "DOW_ISO" -> "weekday";
            case "DOY" -> "dayofyear";
            case "HOUR", "H", "HOURS", "HR", "HRS" -> "hour";
            case "MINUTE", "M", "MIN", "MINS", "MINUTES" -> "minute";
            case "SECOND", "S", "SEC", "SECONDS", "SECS" -> "second";
            default -> throw noSuchField(call);
        };
        if (source.type() instanceof IntervalType interval) {
            return ofInterval(call, part, interval);
        } else if (source.type() == SimpleType.CALENDAR_INTERVAL) {
            return ofCalendarInterval(call, part);
        } else if (source.type() instanceof TimeType
                && !List.of("hour", "minute", "second").contains(part)) {
            throw noSuchField(call);
        }
        return switch (part) {
            case "weekday" -> call.call("+", call.call(part, source), Constants.integer(1));
            case "second" ->
                new Binding("second_with_fraction", List.of(source), call.mode()).declared(new DecimalType(8, 6));
            default -> call.call(part, source);
        };
    }

    private static Expression ofCalendarInterval(Binding call, String part) {
        Expression source = call.argument(1);
        return switch (part) {
            case "day" -> call.call("days_of_interval", source);
            case "year", "month" -> extract(call.with(call.argument(0), call.call("months_of_interval", source)));
            case "hour", "minute", "second" ->
                extract(call.with(call.argument(0), call.call("time_of_interval", source)));
            default -> throw noSuchField(call);
        };
    }

    private static Expression ofInterval(Binding call, String part, IntervalType interval) {
        for (Unit unit : Unit.values()) {
            if (unit.name().equalsIgnoreCase(part)
                    && unit.compareTo(interval.start()) >= 0
                    && unit.compareTo(interval.end()) <= 0) {
                boolean leading = unit == Unit.YEAR || unit == Unit.DAY;
                Expression length = new Literal(SimpleType.LONG, unit == Unit.SECOND ? 1 : unit.length());
                Expression next =
                        new Literal(SimpleType.LONG, leading ? 0 : Unit.values()[unit.ordinal() - 1].length());
                DataType type =
                        leading ? SimpleType.INT : unit == Unit.SECOND ? new DecimalType(8, 6) : SimpleType.BYTE;
                return new Binding("interval_part", List.of(call.argument(1), length, next), call.mode())
                        .declared(type);
            }
        }
        throw noSuchField(call);
    }

    private static VonkException noSuchField(Binding call) {
        return VonkException.analysis(
                "INVALID_EXTRACT_FIELD",
                "A value of type " + call.type(1).sql() + " has no field "
                        + Constants.fold(call.argument(0)).value() + ".");
    }
}
