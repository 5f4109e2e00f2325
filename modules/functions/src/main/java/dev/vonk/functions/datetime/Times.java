package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.expression.Expression;

/// Arithmetic on times of day, which count nanoseconds.
final class Times {
    private static final long DAY = 1000 * Calendar.DAY;

    private final LastRead<Long> units;

    Times(Site site) {
        units = new LastRead<>(site, 0, Times::length);
    }

    private static long length(String name) {
        DateTimeUnit unit = DateTimeUnit.named(name);
        if (unit == null || unit.compareTo(DateTimeUnit.HOUR) > 0) {
            throw new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "INVALID_PARAMETER_VALUE.TIME_UNIT",
                    "'" + name + "' is not one of HOUR, MINUTE, SECOND, MILLISECOND and MICROSECOND.");
        }
        return 1000 * unit.length();
    }

    @Scalar(
            names = "time_diff",
            types = "string, time, time -> bigint",
            fails = Fails.IN_ANY_MODE,
            nulls = Nulls.STRICT_AND_MORE,
            about = "The whole units, from microseconds to hours, from one time of day to another.",
            example = "time_diff('minute', TIME '12:00', TIME '13:30:59') => 90")
    static long difference(Times times, Text unit, long start, long end) {
        return (end - start) / times.units.of(unit);
    }

    @Scalar(
            names = "time_trunc",
            types = "string, time -> $2",
            fails = Fails.IN_ANY_MODE,
            nulls = Nulls.STRICT_AND_MORE,
            about = "The start of the unit, from microsecond to hour, in which a time of day lies.",
            example = "time_trunc('minute', TIME '13:14:15') => 13:14:00")
    static long truncate(Times times, Text unit, long time) {
        return time - time % times.units.of(unit);
    }

    @Scalar(names = "add_to_time", types = "time, day_time", internal = true)
    static Expression bindAdd(Binding call) {
        return call.declared(((IntervalType) call.type(1)).end() == Unit.SECOND ? TimeType.TIME : call.type(0));
    }

    @Scalar(
            names = "add_to_time",
            types = "time, day_time -> time",
            fails = Fails.IN_ANY_MODE,
            nulls = Nulls.STRICT_AND_MORE,
            internal = true)
    static long add(Row row, long time, long micros) {
        long moved = time + 1000 * Math.clamp(micros, -Calendar.DAY, Calendar.DAY);
        return moved >= 0 && moved < DAY ? moved : row.fail(DateArithmetic::overflow);
    }

    @Scalar(names = "subtract_times", types = "time, time", internal = true)
    static Expression bindSubtract(Binding call) {
        return call.declared(new IntervalType(Unit.HOUR, Unit.SECOND));
    }

    @Scalar(names = "subtract_times", types = "time, time -> day_time", nulls = Nulls.STRICT_AND_MORE, internal = true)
    static long subtract(long end, long start) {
        return (end - start) / 1000;
    }
}
