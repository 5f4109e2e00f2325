package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.upperCase;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.syntax.Expr.Literal;
import dev.vonk.syntax.grammar.SqlGrammar.AmountContext;
import dev.vonk.syntax.grammar.SqlGrammar.IntervalContext;
import dev.vonk.syntax.grammar.SqlGrammar.RangeIntervalContext;
import dev.vonk.syntax.grammar.SqlGrammar.StringContext;
import dev.vonk.syntax.grammar.SqlGrammar.SummedIntervalContext;
import dev.vonk.syntax.grammar.SqlGrammar.TextIntervalContext;
import dev.vonk.syntax.grammar.SqlGrammar.UnitContext;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;

/// ANSI interval literals. The units that a literal names decide its type.
final class IntervalBuilder {
    private static final Pattern AMOUNT = Pattern.compile("[+-]?(\\d{1,30}(\\.\\d{0,9})?|\\.\\d{1,9})");

    private final IntervalContext place;
    private final TreeSet<Unit> units = new TreeSet<>();
    private BigDecimal total = BigDecimal.ZERO;

    private IntervalBuilder(IntervalContext place) {
        this.place = place;
    }

    static Literal interval(IntervalContext interval) {
        IntervalBuilder builder = new IntervalBuilder(interval);
        switch (interval) {
            case RangeIntervalContext range -> builder.addRange(range);
            case SummedIntervalContext sum -> {
                List<UnitContext> units = sum.unit();
                for (int i = 0; i < units.size(); i++) {
                    builder.addSigned(sum.amount(i), units.get(i).getText());
                }
            }
            case TextIntervalContext text -> builder.addText(Strings.text(text.string()));
            default -> throw unhandled(interval);
        }
        return builder.build();
    }

    static IntervalType range(Unit first, Unit last, ParserRuleContext place) {
        if (first.countsMonths() != last.countsMonths() || first.compareTo(last) >= 0) {
            throw error(
                    "INVALID_INTERVAL_FORMAT.UNSUPPORTED_FROM_TO_EXPRESSION",
                    "There is no interval from " + first + " to " + last + ".",
                    place);
        }
        return new IntervalType(first, last);
    }

    /// `'1 day 2 hours'`
    private void addText(String text) {
        String[] words = text.strip()
                .replaceFirst("(?i)^interval\\s+", "")
                .replaceAll("([+-])\\s+", "$1")
                .split("\\s+", -1);
        try {
            if (words.length % 2 != 0) {
                throw invalid("MISSING_UNIT", "Each number in an interval needs a unit.");
            }
            for (int i = 0; i < words.length; i += 2) {
                add(words[i], words[i + 1]);
            }
        } catch (VonkException e) {
            throw error("INVALID_TYPED_LITERAL", e.reason(), place);
        }
    }

    private void addSigned(AmountContext amount, String unit) {
        String number = amount.string() == null
                ? amount.stop.getText()
                : Strings.text(amount.string()).strip().replaceFirst("^([+-])\\s+", "$1");
        if (amount.HYPHEN() != null) {
            number = number.startsWith("-") ? number.substring(1) : "-" + number.replaceFirst("^\\+", "");
        }
        add(number, unit);
    }

    private void add(String number, String unitName) {
        if (!AMOUNT.matcher(number).matches()) {
            throw invalid("INVALID_VALUE", "'" + number + "' is not a number that an interval can hold.");
        }
        String name = unitName.toUpperCase(Locale.ROOT).replaceFirst("S$", "");
        if (number.contains(".") && !name.equals("SECOND")) {
            throw invalid("INVALID_FRACTION", "Only the seconds of an interval may have a fraction.");
        }
        BigDecimal amount = new BigDecimal(number);
        switch (name) {
            case "WEEK" -> add(amount.multiply(BigDecimal.valueOf(7)), Unit.DAY);
            case "MILLISECOND" -> add(amount.movePointLeft(3), Unit.SECOND);
            case "MICROSECOND" -> add(amount.movePointLeft(6), Unit.SECOND);
            default -> add(amount, unit(name));
        }
    }

    private void add(BigDecimal amount, Unit unit) {
        units.add(unit);
        total = total.add(amount.multiply(BigDecimal.valueOf(unit.length())).setScale(0, RoundingMode.DOWN));
    }

    /// `'1-2' YEAR TO MONTH`, `'1 02:03:04.5' DAY TO SECOND` and the ranges within that.
    private void addRange(RangeIntervalContext range) {
        IntervalType type = range(unit(upperCase(range.first.start)), unit(upperCase(range.last.start)), place);
        List<Unit> fields = List.copyOf(EnumSet.range(type.start(), type.end()));
        StringBuilder pattern = new StringBuilder("([+-]?)(\\d{1,18})");
        for (Unit field : fields.subList(1, fields.size())) {
            pattern.append(
                    switch (field) {
                        case MONTH -> "-(\\d{1,9})";
                        case HOUR -> " (\\d{1,2})";
                        case SECOND -> ":(\\d{1,2}(?:\\.\\d{1,9})?)";
                        default -> ":(\\d{1,2})";
                    });
        }
        StringContext text = range.amount().string();
        Matcher matcher = Pattern.compile(pattern.toString())
                .matcher(text == null ? "" : Strings.text(text).strip());
        if (!matcher.matches()) {
            throw invalid(
                    "UNMATCHED_FORMAT_STRING",
                    "An " + type.sql() + " is a string with one number for each unit, laid out as in "
                            + (type.countsMonths() ? "'1-2'." : "'1 02:03:04.5'."));
        }
        for (int i = 0; i < fields.size(); i++) {
            BigDecimal amount = new BigDecimal(matcher.group(i + 2));
            long limit = i == 0
                    ? Long.MAX_VALUE
                    : fields.get(i - 1).length() / fields.get(i).length();
            if (amount.longValue() >= limit) {
                throw invalid(
                        "INTERVAL_PARSING", "The " + fields.get(i) + " of an interval must be below " + limit + ".");
            }
            add(amount, fields.get(i));
        }
        if (matcher.group(1).equals("-") != (range.amount().HYPHEN() != null)) {
            total = total.negate();
        }
    }

    private Literal build() {
        IntervalType type = new IntervalType(units.first(), units.last());
        if (type.start().countsMonths() != type.end().countsMonths()) {
            throw invalid("INVALID_UNIT", "An interval cannot mix years or months with days or shorter units.");
        }
        if (total.toBigInteger().bitLength() >= (type.countsMonths() ? Integer.SIZE : Long.SIZE)) {
            String reason = "The interval is too long for the type " + type.sql() + ".";
            // Spark counts days apart from time at first, so they overflow only in a later step.
            throw type.end() == Unit.DAY
                    ? error("INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION", reason, place)
                    : invalid("ARITHMETIC_EXCEPTION", reason);
        }
        return new Literal(type, total.longValue());
    }

    private Unit unit(String name) {
        try {
            return Unit.valueOf(name);
        } catch (IllegalArgumentException _) {
            throw invalid("INVALID_UNIT", name + " is not a unit that can stand here.");
        }
    }

    private VonkException invalid(String kind, String reason) {
        return error("INVALID_INTERVAL_FORMAT." + kind, reason, place);
    }
}
