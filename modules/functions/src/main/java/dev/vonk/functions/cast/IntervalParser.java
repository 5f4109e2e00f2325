package dev.vonk.functions.cast;

import static dev.vonk.functions.cast.CastRules.TRY_CAST;
import static dev.vonk.plan.expression.Call.CAST;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Casts from strings to intervals: just the target's fields, as in `1 02:03`, or a whole literal of the same family.
final class IntervalParser {
    private static final String UNIT = "(YEAR|MONTH|DAY|HOUR|MINUTE|SECOND)";
    private static final Pattern LITERAL = Pattern.compile(
            "INTERVAL\\s+([+-]?)'([^']*)'\\s+" + UNIT + "(?:\\s+TO\\s+" + UNIT + ")?", Pattern.CASE_INSENSITIVE);

    private final IntervalType type;
    private final Matcher fields;

    IntervalParser(Site site) {
        type = (IntervalType) site.type();
        StringBuilder pattern = new StringBuilder("([+-]?)(\\d+)");
        for (int unit = type.start().ordinal(); unit < type.end().ordinal(); unit++) {
            pattern.append(separatorAfter(Unit.values()[unit])).append(type.countsMonths() ? "(\\d+)" : "(\\d{1,2})");
        }
        fields = Pattern.compile(pattern + (type.end() == Unit.SECOND ? "(\\.\\d{1,9})?" : ""))
                .matcher("");
    }

    static char separatorAfter(Unit unit) {
        return unit == Unit.YEAR ? '-' : unit == Unit.DAY ? ' ' : ':';
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "string -> interval",
            fails = Fails.IN_ANY_MODE,
            internal = true)
    static long toInterval(Row row, IntervalParser parser, Text text) {
        String written = text.strip().toString();
        Matcher literal = LITERAL.matcher(written);
        boolean whole = literal.matches();
        if ((whole && !parser.namesType(literal))
                || !parser.fields.reset(whole ? literal.group(2) : written).matches()) {
            return row.fail(() -> parser.invalid(
                    "UNMATCHED_FORMAT_STRING" + (parser.type.countsMonths() ? "" : "_WITH_NOTICE"),
                    written,
                    "does not have the fields of"));
        }
        try {
            return parser.value(whole && literal.group(1).equals("-"));
        } catch (ArithmeticException | NumberFormatException _) {
            return row.fail(() -> parser.invalid("INTERVAL_PARSING", written, "is out of range for"));
        }
    }

    private boolean namesType(Matcher literal) {
        return literal.group(3).equalsIgnoreCase(type.start().name())
                && literal.group(literal.group(4) == null ? 3 : 4)
                        .equalsIgnoreCase(type.end().name());
    }

    private long value(boolean negated) {
        long sign = fields.group(1).equals("-") != negated ? -1 : 1;
        long total = 0;
        int group = 2;
        for (int unit = type.start().ordinal(); unit <= type.end().ordinal(); unit++, group++) {
            long amount = Math.multiplyExact(Long.parseLong(fields.group(group)), Unit.values()[unit].length());
            if (group > 2 && amount >= Unit.values()[unit - 1].length()) {
                throw new ArithmeticException();
            }
            total = Math.addExact(total, sign * amount);
        }
        if (type.end() == Unit.SECOND && fields.group(group) != null) {
            total = Math.addExact(total, sign * Long.parseLong((fields.group(group) + "00000").substring(1, 7)));
        }
        return type.countsMonths() ? Math.toIntExact(total) : total;
    }

    private VonkException invalid(String subCondition, String written, String problem) {
        return new VonkException(
                Kind.ILLEGAL_ARGUMENT,
                "INVALID_INTERVAL_FORMAT." + subCondition,
                "'" + written + "' " + problem + " " + type.sql() + ".");
    }
}
