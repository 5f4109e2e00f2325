package dev.vonk.functions.datetime;

import dev.vonk.data.Bytes;
import dev.vonk.data.CalendarInterval;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The windows of time that a timestamp lies in. The analyzer builds `window` and `session_window` from these.
public final class TimeBuckets {
    /// The most windows that one timestamp may lie in.
    private static final long MOST_OVERLAPPING = 100_000;

    private TimeBuckets() {}

    /// The timestamp that stands for a value, which may itself be a window.
    public static Expression time(Binding call) {
        if (isWindow(call.type(0))) {
            return call.call("window_time", call.argument(0));
        }
        Arguments.require(call, 0, type -> Types.isDateTime(type) || type instanceof StringType, "a timestamp");
        return Types.isTimestamp(call.type(0)) ? call.argument(0) : call.cast(call.argument(0), SimpleType.TIMESTAMP);
    }

    private static boolean isWindow(DataType type) {
        return type instanceof StructType struct
                && struct.names().equals(List.of("start", "end"))
                && struct.types().stream().allMatch(Types::isTimestamp);
    }

    @Scalar(
            names = "window_time",
            types = "any",
            about = "The last microsecond of a window that `window` or `session_window` made.",
            example =
                    "window_time(named_struct('start', TIMESTAMP '2024-01-01', 'end', TIMESTAMP '2024-01-02')) => 2024-01-01 23:59:59.999999")
    static Expression windowTime(Binding call) {
        if (!isWindow(call.type(0))) {
            throw call.unexpectedType(0, "a window");
        }
        Expression end = Functions.extract(call.argument(0), Constants.string("end"), true, call.mode());
        return call.call("add_micros", end, new Literal(SimpleType.LONG, -1L));
    }

    @Scalar(names = "add_micros", types = "timestamp|timestamp_ntz, bigint -> $1", internal = true)
    static long addMicros(long timestamp, long micros) {
        return timestamp + micros;
    }

    /// Windows start `offset` after the multiples of `slide`, counted from 1970 in UTC.
    @Scalar(names = "last_window_start", types = "timestamp|timestamp_ntz, bigint, bigint -> $1", internal = true)
    static long lastStart(long timestamp, long slide, long offset) {
        return timestamp - Math.floorMod(timestamp - offset, Math.max(1, slide));
    }

    @Scalar(
            names = "window_starts",
            types = "timestamp|timestamp_ntz, const bigint, const bigint, const bigint",
            internal = true)
    static Expression bindStarts(Binding call) {
        if (call.constant(1) instanceof Long length
                && call.constant(2) instanceof Long slide
                && length / slide > MOST_OVERLAPPING) {
            throw VonkException.unsupported("more than " + MOST_OVERLAPPING + " overlapping time windows");
        }
        return call.declared(new ArrayType(new StructType(List.of(new Field("start", call.type(0), false))), false));
    }

    /// From the latest back, for a length, a slide and an offset.
    @Scalar(
            names = "window_starts",
            types = "timestamp|timestamp_ntz, const bigint, const bigint, const bigint -> array",
            internal = true)
    static Kernel starts(Site site) {
        long length = (Long) site.constant(1);
        long slide = (Long) site.constant(2);
        long offset = (Long) site.constant(3);
        return (arguments, count, scratch) -> {
            long[] times = ((LongVector) arguments.getFirst().flatten(scratch)).values();
            long[] starts = scratch.longs(Math.toIntExact(count * Math.ceilDiv(length, slide)));
            int[] firsts = scratch.ints(count);
            int[] lengths = scratch.ints(count);
            int total = 0;
            for (int row = 0; row < count; row++) {
                firsts[row] = total;
                for (long start = lastStart(times[row], slide, offset); times[row] - start < length; start -= slide) {
                    starts[total++] = start;
                }
                lengths[row] = total - firsts[row];
            }
            Vector structs = new StructVector(List.of(new LongVector(starts, null, total)), null, total);
            return new ListVector(structs, firsts, lengths, null, count);
        };
    }

    @Scalar(
            names = "session_end",
            types = "timestamp|timestamp_ntz, string|calendar_interval|day_time",
            internal = true)
    static Expression sessionEnd(Binding call) {
        Expression gap = call.type(1) instanceof StringType
                ? call.cast(call.argument(1), SimpleType.CALENDAR_INTERVAL)
                : call.argument(1);
        if (gap instanceof Literal(var _, Object value) && value == null) {
            throw unreadable(((Literal) call.argument(1)).value());
        }
        return call.call("+", call.argument(0), gap);
    }

    /// A constant length, as text such as `10 minutes`, as an interval or as a number, in microseconds.
    public static long length(Binding call, int position) {
        Object value = Constants.tryFold(call.argument(position)) instanceof Literal literal ? literal.value() : null;
        DataType type = call.type(position);
        if (value instanceof Long micros
                && (type.isIntegral() || (type instanceof IntervalType interval && !interval.countsMonths()))) {
            return micros;
        } else if (!(value instanceof Bytes)) {
            throw call.unexpectedType(position, "a constant length of time, such as '10 minutes'");
        }
        CalendarInterval interval = CalendarInterval.parse(value.toString()).orElseThrow(() -> unreadable(value));
        try {
            if (interval.months() == 0) {
                return Calendar.timestamp(interval.days(), interval.microseconds());
            }
        } catch (ArithmeticException _) {
            throw unreadable(value);
        }
        throw call.mismatch(
                "PARAMETER_CONSTRAINT_VIOLATION", "a window cannot be months or years long, as their lengths vary");
    }

    private static VonkException unreadable(@Nullable Object text) {
        return VonkException.analysis(
                "CANNOT_PARSE_INTERVAL", "'" + text + "' is not a length of time such as '10 minutes'.");
    }
}
