package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.row.Row;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;

/// Dates, times and timestamps from their fields.
final class Making {
    private static final String FIELDS = "int, int, int, int, int, any";
    private static final String ZONED_FIELDS = FIELDS + ", string";
    private static final String DATE_AND_TIME = "any, time";
    private static final String ZONED_DATE_AND_TIME = DATE_AND_TIME + ", string";
    private static final int SECONDS_PRECISION = 16;
    private static final long MINUTE = 60 * Calendar.SECOND;

    private Making() {}

    @Scalar(
            names = "make_date",
            types = "int, int, int -> date",
            fails = Fails.UNDER_ANSI,
            about = "The date with a given year, month and day.",
            example = "make_date(2024, 2, 29) => 2024-02-29")
    static long makeDate(Row row, int year, int month, int day) {
        long days = Calendar.isValid(year, month, day) ? Calendar.days(year, month, day) : Long.MAX_VALUE;
        return days == (int) days ? days : row.fail(() -> noSuchDate(year, month, day));
    }

    @Scalar(
            names = "make_timestamp",
            types = {FIELDS, ZONED_FIELDS, "any", DATE_AND_TIME, ZONED_DATE_AND_TIME},
            about =
                    "The timestamp with given fields from year to second, or with a date and a time. A zone may follow.",
            example = "make_timestamp(2024, 2, 29, 13, 14, 15.5) => 2024-02-29 13:14:15.5")
    static Expression makeTimestamp(Binding call) {
        return timestamp(call, call.count() > 3 ? call.mode().timestampType() : SimpleType.TIMESTAMP);
    }

    @Scalar(
            names = "try_make_timestamp",
            types = {FIELDS, ZONED_FIELDS, "any", DATE_AND_TIME, ZONED_DATE_AND_TIME},
            about = "As `make_timestamp`, with NULL for a field that is out of range.",
            example = "try_make_timestamp(2023, 2, 29, 0, 0, 0) => NULL")
    static Expression tryMakeTimestamp(Binding call) {
        return makeTimestamp(call);
    }

    @Scalar(
            names = "make_timestamp_ltz",
            types = {FIELDS, ZONED_FIELDS, DATE_AND_TIME, ZONED_DATE_AND_TIME},
            about = "As `make_timestamp`, and always a timestamp in the session's time zone.",
            example = "make_timestamp_ltz(DATE '2024-02-29', TIME '13:14') => 2024-02-29 13:14:00")
    static Expression makeInstant(Binding call) {
        return timestamp(call, SimpleType.TIMESTAMP);
    }

    @Scalar(
            names = "try_make_timestamp_ltz",
            types = {FIELDS, ZONED_FIELDS, DATE_AND_TIME, ZONED_DATE_AND_TIME},
            about = "As `make_timestamp_ltz`, with NULL for a field that is out of range.",
            example = "try_make_timestamp_ltz(2024, 13, 1, 0, 0, 0) => NULL")
    static Expression tryMakeInstant(Binding call) {
        return makeInstant(call);
    }

    @Scalar(
            names = "make_timestamp_ntz",
            types = {FIELDS, DATE_AND_TIME},
            about = "As `make_timestamp`, and always a timestamp with no time zone.",
            example = "make_timestamp_ntz(2024, 12, 31, 23, 59, 60) => 2025-01-01 00:00:00")
    static Expression makeLocal(Binding call) {
        return timestamp(call, SimpleType.TIMESTAMP_NTZ);
    }

    @Scalar(
            names = "try_make_timestamp_ntz",
            types = {FIELDS, DATE_AND_TIME},
            about = "As `make_timestamp_ntz`, with NULL for a field that is out of range.",
            example = "try_make_timestamp_ntz(2024, 1, 1, 24, 0, 0) => NULL")
    static Expression tryMakeLocal(Binding call) {
        return makeLocal(call);
    }

    private static Expression timestamp(Binding call, SimpleType type) {
        Expression local;
        if (call.count() > 3) {
            local = Arguments.withSeconds(call, Arguments.tryPrefix(call) + "local_of_fields", 5, SECONDS_PRECISION)
                    .declared();
        } else {
            Arguments.require(call, 0, given -> given == SimpleType.DATE || given instanceof StringType, "a DATE");
            local = call.call(
                    "at_time", call.argument(0), call.count() == 1 ? new Literal(TimeType.TIME, 0L) : call.argument(1));
        }
        if (call.count() != 3 && call.count() != 7) {
            return call.cast(local, type);
        }
        Expression zone = call.arguments().getLast();
        boolean lenient = call.count() == 7
                && (!call.mode().ansi() || !Arguments.tryPrefix(call).isEmpty());
        // As in Spark, a constant that names no zone is an error even so.
        Expression instant = ZoneShifts.instant(
                call, local, lenient && !Constants.isFoldable(zone) ? call.call("zone_or_null", zone) : zone);
        // With no zone in the type, the one that is given must be valid but moves nothing.
        return type == SimpleType.TIMESTAMP ? instant : call.call("when", call.call("isnotnull", instant), local);
    }

    @Scalar(
            names = {"local_of_fields", "try_local_of_fields"},
            types = "int, int, int, int, int, decimal -> timestamp_ntz",
            fails = Fails.UNDER_ANSI,
            internal = true)
    static long localOfFields(Row row, int year, int month, int day, int hour, int minute, long micros) {
        if (micros > MINUTE && micros < MINUTE + Calendar.SECOND) {
            return row.fail(() -> new VonkException(
                    Kind.DATE_TIME,
                    "INVALID_FRACTION_OF_SECOND",
                    "The 60th second, which means the next minute, cannot have a fraction."));
        } else if (!Calendar.isValid(year, month, day)) {
            return row.fail(() -> noSuchDate(year, month, day));
        } else if (!isTime(hour, minute, micros == MINUTE ? 0 : micros)) {
            return row.fail(() -> noSuchTime("WITH_SUGGESTION", hour, minute, micros));
        }
        return local(Calendar.days(year, month, day), (hour * 60L + minute) * MINUTE + micros);
    }

    @Scalar(names = "at_time", types = "date, time -> timestamp_ntz", fails = Fails.IN_ANY_MODE, internal = true)
    static long atTime(long days, long nanos) {
        return local(days, nanos / 1000);
    }

    private static long local(long days, long time) {
        try {
            return Calendar.timestamp(days, time);
        } catch (ArithmeticException _) {
            throw DateArithmetic.overflow();
        }
    }

    @Scalar(
            names = "make_time",
            types = "int, int, any",
            about = "The time of day with a given hour, minute and second.",
            example = "make_time(13, 14, 15.5) => 13:14:15.5")
    static Expression bindMakeTime(Binding call) {
        return Arguments.withSeconds(call, call.name(), 2, SECONDS_PRECISION).declared();
    }

    @Scalar(names = "make_time", types = "int, int, decimal -> time", fails = Fails.IN_ANY_MODE)
    static long makeTime(Row row, int hour, int minute, long micros) {
        return isTime(hour, minute, micros)
                ? ((hour * 60L + minute) * MINUTE + micros) * 1000
                : row.fail(() -> noSuchTime("WITHOUT_SUGGESTION", hour, minute, micros));
    }

    private static boolean isTime(int hour, int minute, long micros) {
        return hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && micros >= 0 && micros < MINUTE;
    }

    private static VonkException noSuchDate(int year, int month, int day) {
        return outOfBounds("WITH_SUGGESTION", "date with year " + year + ", month " + month + " and day " + day);
    }

    private static VonkException noSuchTime(String kind, int hour, int minute, long micros) {
        return outOfBounds(
                kind,
                "time with hour " + hour + ", minute " + minute + " and second "
                        + Math.floorDiv(micros, Calendar.SECOND));
    }

    private static VonkException outOfBounds(String kind, String what) {
        return new VonkException(Kind.DATE_TIME, "DATETIME_FIELD_OUT_OF_BOUNDS." + kind, "There is no " + what + ".");
    }
}
