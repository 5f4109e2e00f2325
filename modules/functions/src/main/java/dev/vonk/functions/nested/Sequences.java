package dev.vonk.functions.nested;

import dev.vonk.data.CalendarInterval;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongBuilder;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.Coercion;
import dev.vonk.functions.datetime.Calendar;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Zone;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import java.util.ArrayList;
import java.util.List;

/// `sequence`, over integers, dates and timestamps.
final class Sequences {
    /// No month is shorter.
    private static final int FEWEST_DAYS_IN_MONTH = 28;

    private Sequences() {}

    @Scalar(
            names = "sequence",
            types = {"any, any", "any, any, any"},
            about =
                    "The integers, dates or timestamps from the first argument up to the second, a step apart. The step is 1, or a day, unless it is given.",
            example = "sequence(7, 1, -3) => [7, 4, 1]")
    static Expression bindSequence(Binding call) {
        boolean byInterval = call.count() == 3
                && (call.type(2) instanceof IntervalType || call.type(2) == SimpleType.CALENDAR_INTERVAL);
        List<Expression> alike = call.arguments().subList(0, byInterval ? 2 : call.count());
        DataType type = Coercion.commonType(alike.stream().map(Expression::type).toList(), call.mode())
                .orElse(SimpleType.NULL);
        if (type.isIntegral() ? byInterval : !Types.isDateTime(type) || alike.size() == 3) {
            throw call.mismatch(
                    "SEQUENCE_WRONG_INPUT_TYPES",
                    "it takes integers, or dates or timestamps with an interval as the step");
        }
        List<Expression> arguments = new ArrayList<>(call.arguments());
        for (int i = 0; i < alike.size(); i++) {
            arguments.set(i, call.cast(call.argument(i), type));
        }
        return call.with(arguments).declared(new ArrayType(type, false));
    }

    @Scalar(
            names = "sequence",
            types = {"integral, integral -> array", "integral, integral, integral -> array"},
            fails = Fails.IN_ANY_MODE)
    static Kernel integers(Site site) {
        return (arguments, count, scratch) -> {
            long[] firsts = Lists.longs(arguments.get(0), scratch);
            long[] lasts = Lists.longs(arguments.get(1), scratch);
            long[] steps = arguments.size() > 2
                    ? Lists.longs(arguments.get(2), scratch)
                    : directions(firsts, lasts, count, scratch);
            int[] starts = scratch.ints(count);
            int[] lengths = scratch.ints(count);
            for (int row = 0; row < count; row++) {
                lengths[row] = length(firsts[row], lasts[row], steps[row]);
            }
            int total = Lists.layOut(lengths, starts, count);
            long[] values = scratch.longs(total);
            for (int row = 0; row < count; row++) {
                for (int i = 0; i < lengths[row]; i++) {
                    values[starts[row] + i] = firsts[row] + i * steps[row];
                }
            }
            return new ListVector(new LongVector(values, null, total), starts, lengths, null, count);
        };
    }

    /// Each value is the first one plus a multiple of the step, so that the 31st comes back after a short month.
    @Scalar(
            names = "sequence",
            types = {
                "date|timestamp|timestamp_ntz, date|timestamp|timestamp_ntz -> array",
                "date|timestamp|timestamp_ntz, date|timestamp|timestamp_ntz, interval|calendar_interval -> array"
            },
            fails = Fails.IN_ANY_MODE)
    static Kernel times(Site site) {
        long unit = site.type(0) == SimpleType.DATE ? Calendar.DAY : 1;
        Zone zone =
                Zone.of(site, site.type(0) == SimpleType.TIMESTAMP ? SimpleType.TIMESTAMP : SimpleType.TIMESTAMP_NTZ);
        return (arguments, count, scratch) -> {
            long[] firsts = Lists.longs(arguments.get(0), scratch);
            long[] lasts = Lists.longs(arguments.get(1), scratch);
            Int128Vector steps =
                    arguments.size() > 2 ? Int128Vector.widen(arguments.get(2).flatten(scratch), scratch) : null;
            LongBuilder values = new LongBuilder(count);
            int[] starts = scratch.ints(count);
            int[] lengths = scratch.ints(count);
            for (int row = 0; row < count; row++) {
                CalendarInterval step = steps == null
                        ? new CalendarInterval(0, firsts[row] <= lasts[row] ? 1 : -1, 0)
                        : step(site.type(2), steps, row);
                if (unit != 1 && step.months() == 0 && step.days() == 0) {
                    throw new VonkException(
                            Kind.ILLEGAL_ARGUMENT,
                            "INVALID_PARAMETER_VALUE.STEP",
                            "A sequence of dates needs a step of a day or more.");
                }
                starts[row] = values.size();
                append(firsts[row] * unit, lasts[row] * unit, step, unit, zone, values);
                lengths[row] = values.size() - starts[row];
            }
            return new ListVector(values.build(), starts, lengths, null, count);
        };
    }

    private static void append(long first, long last, CalendarInterval step, long unit, Zone zone, LongBuilder values) {
        long roughly = (long) (((double) step.months() * FEWEST_DAYS_IN_MONTH + step.days()) * Calendar.DAY)
                + step.microseconds();
        var _ = length(first, last, roughly);
        long local = zone.toLocal(first);
        long time = first;
        for (long i = 1; roughly < 0 ? time >= last : time <= last; i++) {
            values.appendLong(Math.floorDiv(time, unit));
            if (roughly == 0) {
                return;
            }
            time = first;
            if (step.months() != 0 || step.days() != 0) {
                long day = Calendar.addMonths(Math.floorDiv(local, Calendar.DAY), i * step.months()) + i * step.days();
                if (Math.abs(day) >= Long.MAX_VALUE / Calendar.DAY) {
                    return;
                }
                time = zone.toInstantLike(day * Calendar.DAY + Math.floorMod(local, Calendar.DAY), first);
            }
            time += i * step.microseconds();
        }
    }

    private static CalendarInterval step(DataType type, Int128Vector steps, int row) {
        long low = steps.low()[row];
        if (type instanceof IntervalType interval) {
            return interval.countsMonths()
                    ? new CalendarInterval((int) low, 0, 0)
                    : new CalendarInterval(0, (int) (low / Calendar.DAY), low % Calendar.DAY);
        }
        return CalendarInterval.ofWords(steps.high()[row], low);
    }

    private static long[] directions(long[] firsts, long[] lasts, int count, Scratch scratch) {
        long[] steps = scratch.longs(count);
        for (int row = 0; row < count; row++) {
            steps[row] = firsts[row] <= lasts[row] ? 1 : -1;
        }
        return steps;
    }

    private static int length(long first, long last, long step) {
        if (first == last) {
            return 1;
        } else if (Long.signum(step) != Long.compare(last, first)) {
            throw new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "INVALID_PARAMETER_VALUE.STEP",
                    "The step of a sequence must lead from its start towards its end.");
        }
        long steps = Long.divideUnsigned(step > 0 ? last - first : first - last, Math.abs(step));
        return Lists.checkedSize(steps < 0 || steps == Long.MAX_VALUE ? Long.MAX_VALUE : steps + 1);
    }
}
