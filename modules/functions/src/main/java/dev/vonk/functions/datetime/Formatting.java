package dev.vonk.functions.datetime;

import dev.vonk.data.type.StringType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Zone;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;

/// The functions that print a time by a pattern.
final class Formatting {
    private final LastRead<DateTimePrinter> printers;

    Formatting(Site site) {
        printers = new LastRead<>(site, 1, DateTimePrinter::new);
    }

    @Scalar(
            names = "date_format",
            types = "timestamp, string",
            about = "A timestamp as text, laid out by a datetime pattern.",
            example = "date_format(DATE '2024-02-29', 'EEE d MMM y') => Thu 29 Feb 2024")
    static Expression bindDateFormat(Binding call) {
        if (call.mode().has(Mode.Option.LEGACY_TIME_PATTERNS)) {
            Binding legacy = new Binding("legacy_date_format", call.arguments(), call.mode());
            return Arguments.checkingConstant(legacy, 1, StringType.STRING, LegacyPatterns::format);
        }
        return Arguments.checkingConstant(call, 1, StringType.STRING, DateTimePrinter::new);
    }

    @Scalar(names = "date_format", types = "timestamp, string -> string", fails = Fails.IN_ANY_MODE)
    static void dateFormat(TextWriter out, Formatting formatting, Zone zone, long instant, Text pattern) {
        formatting.printers.of(pattern).printTimestamp(instant, zone, out);
    }

    /// Spark lets a count that is too large wrap around.
    @Scalar(names = "wrapping_seconds", types = "bigint -> timestamp", internal = true)
    static long wrappingSeconds(long seconds) {
        return seconds * Calendar.SECOND;
    }

    @Scalar(
            names = "from_unixtime",
            types = "bigint, string = 'yyyy-MM-dd HH:mm:ss'",
            about = "The time some seconds after the start of 1970 in UTC, as text laid out by a datetime pattern.",
            example = "from_unixtime(1700000000, 'yyyy-MM') => 2023-11")
    static Expression fromUnixTime(Binding call) {
        Expression instant = call.call("wrapping_seconds", call.argument(0));
        return Arguments.nullable(call.call("date_format", instant, call.argument(1)));
    }
}
