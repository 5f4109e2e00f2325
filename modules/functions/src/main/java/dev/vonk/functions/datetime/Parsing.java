package dev.vonk.functions.datetime;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.Zone;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The functions that read a date, a time or a timestamp, by a pattern or as a cast does.
final class Parsing {
    private static final String SOURCE = "string|date|timestamp|timestamp_ntz";
    /// Fails, even with ANSI off, on text that only Spark 2 could read.
    private static final String CHECKED = "checked_parse_timestamp";

    private final LastRead<DateTimeParser> parsers;
    private final boolean instants;
    private final @Nullable LastRead<Optional<LegacyFormat>> legacy;

    Parsing(Site site) {
        parsers = new LastRead<>(
                site, 1, site.type() == SimpleType.TIMESTAMP ? DateTimeParser::new : Parsing::forNewerType);
        instants = site.type() == SimpleType.TIMESTAMP;
        legacy = site.call().function().equals(CHECKED)
                ? new LastRead<>(
                        site,
                        1,
                        pattern -> Optional.ofNullable(LegacyFormat.ifValid(pattern, Zone.of(site), Locale.US, false)))
                : null;
    }

    /// Old versions of Spark lacked TIMESTAMP_NTZ and TIME, so for these a bad pattern is no change between
    /// versions.
    private static DateTimeParser forNewerType(String pattern) {
        try {
            return new DateTimeParser(pattern);
        } catch (VonkException e) {
            throw new VonkException(Kind.ILLEGAL_ARGUMENT, "INVALID_DATETIME_PATTERN.WITH_SUGGESTION", e.reason(), e);
        }
    }

    @Scalar(
            names = "to_date",
            types = {SOURCE, SOURCE + ", string"},
            about = "The value as a date, read by a datetime pattern or else as a cast reads it.",
            example = "to_date('29/02/2024', 'dd/MM/yyyy') => 2024-02-29")
    static Expression toDate(Binding call) {
        return call.count() == 1
                ? cast(call, SimpleType.DATE)
                : Functions.cast(byPattern(call, SimpleType.TIMESTAMP), SimpleType.DATE, call.mode());
    }

    @Scalar(
            names = "try_to_date",
            types = {SOURCE, SOURCE + ", string"},
            about = "As `to_date`, with NULL for text that is not valid.",
            example = "try_to_date('2023-02-29') => NULL")
    static Expression tryToDate(Binding call) {
        return Arguments.nullable(toDate(call));
    }

    @Scalar(
            names = "to_timestamp",
            types = {"any", SOURCE + ", string"},
            about = "The value as a timestamp, read by a datetime pattern or else as a cast reads it.",
            example = "to_timestamp('29 Feb 2024 1:14 PM', 'd MMM y h:mm a') => 2024-02-29 13:14:00")
    static Expression toTimestamp(Binding call) {
        return timestamp(call, call.mode().timestampType());
    }

    @Scalar(
            names = "try_to_timestamp",
            types = {"any", SOURCE + ", string"},
            about = "As `to_timestamp`, with NULL for text that is not valid.",
            example = "try_to_timestamp('25:00', 'HH:mm') => NULL")
    static Expression tryToTimestamp(Binding call) {
        return toTimestamp(call);
    }

    @Scalar(
            names = "to_timestamp_ltz",
            types = {"any", SOURCE + ", string"},
            about = "As `to_timestamp`, and always a timestamp in the session's time zone.",
            example = "to_timestamp_ltz('2024-02-29') => 2024-02-29 00:00:00")
    static Expression toInstant(Binding call) {
        return timestamp(call, SimpleType.TIMESTAMP);
    }

    @Scalar(
            names = "to_timestamp_ntz",
            types = {"any", SOURCE + ", string"},
            about = "As `to_timestamp`, and always a timestamp with no time zone.",
            example = "to_timestamp_ntz('2024-02-29 13:14:15+05:00') => 2024-02-29 13:14:15")
    static Expression toLocal(Binding call) {
        return timestamp(call, SimpleType.TIMESTAMP_NTZ);
    }

    @Scalar(
            names = "to_unix_timestamp",
            types = "any, string = 'yyyy-MM-dd HH:mm:ss'",
            about = "The seconds from the start of 1970 in UTC to a time, which may be text with a datetime pattern.",
            example = "to_unix_timestamp('1970-01-02 Z', 'yyyy-MM-dd X') => 86400")
    static Expression toUnixTimestamp(Binding call) {
        Arguments.require(
                call, 0, type -> type instanceof StringType || Types.isDateTime(type), "text, a date or a timestamp");
        Expression seconds = call.call("whole_seconds", byPattern(call, SimpleType.TIMESTAMP));
        return call.mode().ansi() ? seconds : Arguments.nullable(seconds);
    }

    @Scalar(
            names = "unix_timestamp",
            types = {"", "any", "any, any"},
            about = "As `to_unix_timestamp`. With no arguments, it takes the time at which the query started.",
            example = "unix_timestamp(TIMESTAMP '1970-01-01 00:01:00Z') => 60")
    static Expression unixTimestamp(Binding call) {
        return new Binding(
                        "to_unix_timestamp", call.count() == 0 ? List.of(Now.INSTANT) : call.arguments(), call.mode())
                .bind();
    }

    /// Unlike `unix_seconds`, this rounds towards zero.
    @Scalar(names = "whole_seconds", types = "timestamp -> bigint", internal = true)
    static long wholeSeconds(long instant) {
        return instant / Calendar.SECOND;
    }

    @Scalar(
            names = "to_time",
            types = {"string", "string, string"},
            about = "Text as a time of day, read by a datetime pattern or else as a cast reads it.",
            example = "to_time('13.14', 'HH.mm') => 13:14:00")
    static Expression toTime(Binding call) {
        return new Binding(Arguments.tryPrefix(call) + "parse_time", call.arguments(), call.mode()).declared();
    }

    @Scalar(
            names = "try_to_time",
            types = {"string", "string, string"},
            about = "As `to_time`, with NULL for text that is not valid.",
            example = "try_to_time('24:00') => NULL")
    static Expression tryToTime(Binding call) {
        return toTime(call);
    }

    private static Expression timestamp(Binding call, SimpleType type) {
        if (call.count() == 2) {
            return byPattern(call, type);
        } else if (Types.isNested(call.type(0))) {
            throw call.unexpectedType(0, "text, a number, a date or a timestamp");
        }
        boolean direct = Types.isDateTime(call.type(0)) || (call.type(0).isNumeric() && type == SimpleType.TIMESTAMP);
        return cast(direct ? call : call.with(call.cast(call.argument(0), StringType.STRING)), type);
    }

    private static Expression cast(Binding call, SimpleType type) {
        return Functions.cast(call.argument(0), type, modeOf(call));
    }

    private static Mode modeOf(Binding call) {
        return new Mode(
                call.mode().ansi() && Arguments.tryPrefix(call).isEmpty(),
                call.mode().timeZone());
    }

    /// Only text needs the pattern. Either kind of timestamp keeps its count of microseconds, as in Spark.
    private static Expression byPattern(Binding call, SimpleType type) {
        Expression source = call.argument(0);
        if (Types.isDateTime(source.type())) {
            Expression counted = source.type() == SimpleType.DATE ? call.cast(source, SimpleType.TIMESTAMP) : source;
            return counted.type() == type
                    ? counted
                    : new Binding("same_count", List.of(counted), call.mode()).declared(type);
        }
        Mode mode = modeOf(call);
        boolean legacy = type == SimpleType.TIMESTAMP && call.mode().has(Mode.Option.LEGACY_TIME_PATTERNS);
        boolean checked = type == SimpleType.TIMESTAMP && call.mode().has(Mode.Option.REFUSES_LEGACY_TIMES);
        Binding parse = new Binding(
                legacy ? "legacy_parse_timestamp" : checked ? CHECKED : "parse_timestamp", call.arguments(), mode);
        boolean sound = !Arguments.checkingConstant(
                        parse, 1, type, legacy ? LegacyPatterns::format : DateTimeParser::new)
                .traits()
                .canFail();
        Call parsed = parse.declared(type, sound && !checked ? Fails.UNDER_ANSI : Fails.IN_ANY_MODE);
        return Binding.withNullable(parsed, parsed.nullable() || !mode.ansi());
    }

    @Scalar(names = "same_count", types = "timestamp|timestamp_ntz -> timestamp|timestamp_ntz", internal = true)
    static Kernel sameCount(Site site) {
        return Kernel.IDENTITY;
    }

    @Scalar(
            names = {"parse_timestamp", CHECKED},
            types = "string, string -> timestamp|timestamp_ntz",
            fails = Fails.UNDER_ANSI,
            readsMode = true,
            internal = true)
    static long parseTimestamp(Row row, Parsing parsing, Zone zone, Text text, Text pattern) {
        DateTimeParser parser = parsing.parsers.of(pattern);
        try {
            if (parser.parse(text)) {
                return parsing.instants ? parser.instant(zone) : parser.local();
            }
        } catch (ArithmeticException _) {
            throw DateArithmetic.overflow();
        }
        if (parsing.legacy != null) {
            parsing.legacy.of(pattern).ifPresent(format -> format.requireUnreadable(text));
        }
        return row.fail(() -> unreadable("CANNOT_PARSE_TIMESTAMP", text, pattern, "try_to_timestamp"));
    }

    @Scalar(
            names = {"parse_time", "try_parse_time"},
            types = "string, string -> time",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long parseTime(Row row, Parsing parsing, Text text, Text pattern) {
        DateTimeParser parser = parsing.parsers.of(pattern);
        return parser.parse(text)
                ? parser.timeOfDay() * 1000
                : row.fail(() -> unreadable("CANNOT_PARSE_TIME", text, pattern, "try_to_time"));
    }

    static VonkException unreadable(String condition, Text text, Text pattern, String lenient) {
        return new VonkException(
                Kind.DATE_TIME,
                condition,
                "'" + text + "' is not a valid time in the pattern '" + pattern + "'. " + lenient
                        + " gives NULL instead.");
    }
}
