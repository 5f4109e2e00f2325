package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.Rules.error;
import static dev.vonk.syntax.builder.Rules.unhandled;
import static dev.vonk.syntax.grammar.Tokens.origin;
import static dev.vonk.syntax.grammar.Tokens.upperCase;

import dev.vonk.data.Bytes;
import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.TimeType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Expr.Literal;
import dev.vonk.syntax.Expr.TypedLiteral;
import dev.vonk.syntax.grammar.SqlGrammar.BooleanLiteralContext;
import dev.vonk.syntax.grammar.SqlGrammar.IntervalLiteralContext;
import dev.vonk.syntax.grammar.SqlGrammar.LiteralContext;
import dev.vonk.syntax.grammar.SqlGrammar.MarkerContext;
import dev.vonk.syntax.grammar.SqlGrammar.NullLiteralContext;
import dev.vonk.syntax.grammar.SqlGrammar.NumberLiteralContext;
import dev.vonk.syntax.grammar.SqlGrammar.StringLiteralContext;
import dev.vonk.syntax.grammar.SqlGrammar.TypedLiteralContext;
import dev.vonk.syntax.grammar.Substitute;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;

final class LiteralBuilder {
    private LiteralBuilder() {}

    static Expr literal(LiteralContext literal) {
        return switch (literal) {
            case NullLiteralContext _ -> new Literal(SimpleType.NULL, null);
            case MarkerContext marker -> marker(marker);
            case NumberLiteralContext number
            when number.stop instanceof Substitute ->
                number.start == number.stop ? marker(number) : CallBuilder.call("negative", number, marker(number));
            case BooleanLiteralContext truth -> of(truth.TRUE() != null);
            case NumberLiteralContext number -> number(number);
            case StringLiteralContext string -> of(Strings.text(string.string()));
            case IntervalLiteralContext interval -> IntervalBuilder.interval(interval.interval());
            case TypedLiteralContext typed -> typed(typed);
            default -> throw unhandled(literal);
        };
    }

    static Literal of(String text) {
        return new Literal(StringType.STRING, Bytes.of(text));
    }

    static Literal of(boolean truth) {
        return new Literal(SimpleType.BOOLEAN, truth);
    }

    private static Expr marker(LiteralContext marker) {
        if (marker.stop instanceof Substitute bound && bound.value() instanceof Literal value) {
            return value;
        }
        throw VonkException.analysis(
                        "UNBOUND_SQL_PARAMETER",
                        "No argument gives a value for the parameter " + marker.getText() + ".")
                .at(origin(marker));
    }

    private static Expr typed(TypedLiteralContext literal) {
        String text = Strings.text(literal.string());
        String type = upperCase(literal.start);
        return switch (type) {
            case "DATE" -> new TypedLiteral(SimpleType.DATE, text, origin(literal));
            case "TIMESTAMP" -> new TypedLiteral(timestampType(text), text, origin(literal));
            case "TIMESTAMP_LTZ" -> new TypedLiteral(SimpleType.TIMESTAMP, text, origin(literal));
            case "TIMESTAMP_NTZ" -> new TypedLiteral(SimpleType.TIMESTAMP_NTZ, text, origin(literal));
            case "X" -> binary(text, literal);
            case "TIME" -> new TypedLiteral(TimeType.TIME, text, origin(literal));
            default ->
                throw error(
                        "UNSUPPORTED_TYPED_LITERAL",
                        type
                                + " cannot stand before a string: only DATE, TIME, TIMESTAMP, TIMESTAMP_NTZ, TIMESTAMP_LTZ, INTERVAL and X can.",
                        literal);
        };
    }

    /// Text that names a zone after its seconds is an instant, whatever the word TIMESTAMP means.
    private static DataType timestampType(String text) {
        DataType usual = Dialect.get(Setting.TIMESTAMP_TYPE);
        return usual == SimpleType.TIMESTAMP_NTZ && text.strip().matches("[^:]*:\\d+:[\\d.]++.+")
                ? SimpleType.TIMESTAMP
                : usual;
    }

    private static Literal binary(String digits, TypedLiteralContext place) {
        try {
            byte[] bytes = HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits);
            return new Literal(SimpleType.BINARY, new Bytes(bytes));
        } catch (IllegalArgumentException _) {
            throw error("INVALID_TYPED_LITERAL", "A binary literal holds only hexadecimal digits.", place);
        }
    }

    private static Literal number(NumberLiteralContext literal) {
        String text = literal.getText().toUpperCase(Locale.ROOT);
        if (text.endsWith("BD")) {
            return decimal(text.substring(0, text.length() - 2), literal);
        }
        String digits = text.substring(0, text.length() - 1);
        return switch (text.charAt(text.length() - 1)) {
            case 'Y' -> whole(digits, SimpleType.BYTE, Byte.SIZE, literal);
            case 'S' -> whole(digits, SimpleType.SHORT, Short.SIZE, literal);
            case 'L' -> whole(digits, SimpleType.LONG, Long.SIZE, literal);
            case 'F' -> floating(Float.parseFloat(digits), SimpleType.FLOAT, literal);
            case 'D' -> floating(Double.parseDouble(digits), SimpleType.DOUBLE, literal);
            default -> withoutSuffix(text, literal);
        };
    }

    private static Literal withoutSuffix(String text, NumberLiteralContext literal) {
        if (text.contains("E")) {
            return floating(Double.parseDouble(text), SimpleType.DOUBLE, literal);
        }
        if (literal.INTEGER_LITERAL() != null) {
            BigInteger value = new BigInteger(text);
            if (value.bitLength() < Long.SIZE) {
                return new Literal(
                        value.bitLength() < Integer.SIZE ? SimpleType.INT : SimpleType.LONG, value.longValue());
            }
        }
        return decimal(text, literal);
    }

    private static Literal whole(String digits, SimpleType type, int bits, NumberLiteralContext place) {
        BigInteger value = new BigInteger(digits);
        if (value.bitLength() >= bits) {
            throw outOfRange(type.sql(), place);
        }
        return new Literal(type, value.longValue());
    }

    private static Literal floating(double value, SimpleType type, NumberLiteralContext place) {
        if (Double.isInfinite(value)) {
            throw outOfRange(type.sql(), place);
        }
        return new Literal(type, value);
    }

    private static Literal decimal(String text, NumberLiteralContext place) {
        try {
            BigDecimal value = new BigDecimal(text);
            // The type comes first: it refuses 1E999999999 before that is written out in full.
            int scale = Math.max(0, value.scale());
            int wholeDigits = Math.max(0, Math.subtractExact(value.precision(), value.scale()));
            return new Literal(new DecimalType(wholeDigits + scale, scale), value.setScale(scale));
        } catch (NumberFormatException | ArithmeticException _) {
            throw outOfRange("DECIMAL", place);
        } catch (VonkException e) {
            throw e.at(origin(place));
        }
    }

    private static VonkException outOfRange(String type, NumberLiteralContext place) {
        return error("INVALID_NUMERIC_LITERAL_RANGE", place.getText() + " does not fit the type " + type + ".", place);
    }
}
