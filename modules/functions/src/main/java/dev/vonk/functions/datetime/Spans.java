package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Zone;
import dev.vonk.plan.expression.Expression;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Steps and distances in a named unit.
final class Spans {
    private static final double SECONDS_IN_MONTH = 31 * 86_400;

    private final DateTimeUnit unit;
    private final Clock clock;

    Spans(Site site) {
        unit = unit(site.call().function(), site.constant(0));
        clock = new Clock(Zone.of(site, site.type(2)));
    }

    private static DateTimeUnit unit(String function, @Nullable Object name) {
        boolean meansDay = function.equals("timestampadd") && "dayofyear".equalsIgnoreCase(String.valueOf(name));
        DateTimeUnit unit = meansDay ? DateTimeUnit.DAY : DateTimeUnit.named(String.valueOf(name));
        if (unit == null) {
            throw new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "INVALID_PARAMETER_VALUE.DATETIME_UNIT",
                    "The unit of " + function + " is one of " + Arrays.toString(DateTimeUnit.values()) + ", and not "
                            + name + ".");
        }
        return unit;
    }

    @Scalar(
            names = {"timestampadd", "timestampdiff"},
            types = "const string, any, any")
    static Expression bind(Binding call) {
        var _ = unit(call.name(), call.constant(0));
        return call.declared();
    }

    @Scalar(
            names = "timestampadd",
            types = "const string, bigint, timestamp|timestamp_ntz -> $3",
            fails = Fails.IN_ANY_MODE,
            about = "The timestamp some units, from microseconds to years, later.",
            example = "timestampadd(QUARTER, 1, DATE '2024-01-31') => 2024-04-30 00:00:00")
    static long add(Row row, Spans spans, long count, long timestamp) {
        long amount = count * spans.unit.length();
        if (Math.multiplyHigh(count, spans.unit.length()) != amount >> 63
                || (spans.unit.countsMonths() && amount != (int) amount)) {
            return row.fail(DateArithmetic::overflow);
        }
        if (spans.unit.compareTo(DateTimeUnit.DAY) < 0) {
            return DateArithmetic.move(row, spans.clock.zone(), timestamp, 0, amount);
        }
        return spans.unit.countsMonths()
                ? DateArithmetic.addMonthsToTimestamp(row, spans.clock, timestamp, (int) amount)
                : DateArithmetic.addTime(row, spans.clock, timestamp, amount);
    }

    @Scalar(
            names = "timestampdiff",
            types = "const string, timestamp, timestamp -> bigint",
            fails = Fails.IN_ANY_MODE,
            about = "The whole units, from microseconds to years, that the clock moves from one timestamp to another.",
            example = "timestampdiff(MONTH, DATE '2024-01-31', DATE '2024-03-30') => 1")
    static long difference(Row row, Spans spans, long from, long to) {
        long start = spans.clock.zone().toLocal(from);
        long end = spans.clock.zone().toLocal(to);
        if (spans.unit.countsMonths()) {
            return wholeMonths(start, end) / spans.unit.length();
        }
        long micros = end - start;
        return ((end ^ start) & (end ^ micros)) >= 0
                ? micros / spans.unit.length()
                : row.fail(DateArithmetic::overflow);
    }

    private static long wholeMonths(long start, long end) {
        long firstDay = Math.floorDiv(start, Calendar.DAY);
        long first = Calendar.civil(firstDay);
        long last = Calendar.civil(firstDay + wholeDays(start, end));
        return (32 * monthsApart(first, last) + Calendar.day(last) - Calendar.day(first)) / 32;
    }

    private static long wholeDays(long start, long end) {
        long days = Math.floorDiv(end, Calendar.DAY) - Math.floorDiv(start, Calendar.DAY);
        int time = Long.signum(Math.floorMod(end, Calendar.DAY) - Math.floorMod(start, Calendar.DAY));
        return time == -Long.signum(days) ? days + time : days;
    }

    private static long monthsApart(long first, long last) {
        return 12L * (Calendar.year(last) - Calendar.year(first)) + Calendar.month(last) - Calendar.month(first);
    }

    @Scalar(
            names = "months_between",
            types = "timestamp, timestamp, boolean = true -> double",
            about =
                    "The months from the second timestamp to the first. A part of a month is out of 31 days, to 8 digits unless the third argument is false.",
            example = "months_between(DATE '2024-03-31', DATE '2024-02-29') => 1.0")
    static double monthsBetween(Zone zone, long end, long start, boolean rounds) {
        long lastDay = Math.floorDiv(zone.toLocal(end), Calendar.DAY);
        long firstDay = Math.floorDiv(zone.toLocal(start), Calendar.DAY);
        long last = Calendar.civil(lastDay);
        long first = Calendar.civil(firstDay);
        double months = (double) monthsApart(first, last);
        if (Calendar.day(last) == Calendar.day(first) || (endsMonth(last) && endsMonth(first))) {
            return months;
        }
        long seconds = 86_400L * (Calendar.day(last) - Calendar.day(first))
                + (end - zone.toInstant(lastDay * Calendar.DAY)) / Calendar.SECOND
                - (start - zone.toInstant(firstDay * Calendar.DAY)) / Calendar.SECOND;
        months += (double) seconds / SECONDS_IN_MONTH;
        return rounds ? (double) Math.round(months * 1e8) / 1e8 : months;
    }

    private static boolean endsMonth(long civil) {
        return Calendar.day(civil) == Calendar.lengthOfMonth(Calendar.year(civil), Calendar.month(civil));
    }
}
