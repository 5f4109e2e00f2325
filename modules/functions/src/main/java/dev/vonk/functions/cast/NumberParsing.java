package dev.vonk.functions.cast;

import static dev.vonk.functions.cast.CastRules.TRY_CAST;
import static dev.vonk.plan.expression.Call.CAST;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.document.PlainValues;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// Casts from strings to numbers and booleans.
final class NumberParsing {
    private static final long NOT_PLAIN = Long.MIN_VALUE;
    private static final List<byte[]> TRUE_WORDS = words("true t yes y 1");
    private static final List<byte[]> FALSE_WORDS = words("false f no n 0");

    private NumberParsing() {}

    /// With ANSI off, digits after a point are dropped rather than refused.
    @Scalar(
            names = {CAST, TRY_CAST},
            types = "string -> integral",
            internal = true)
    static long toInteger(Row row, Conversion cast, Text text) {
        long plain = PlainValues.integer(text);
        return plain != PlainValues.NONE && cast.wrap(plain) == plain ? plain : toAnyInteger(row, cast, text);
    }

    private static long toAnyInteger(Row row, Conversion cast, Text text) {
        int length = text.strip().length();
        int at = signLength(text);
        boolean valid = at < length;
        // Only the negative range holds the magnitude of every long.
        long negated = 0;
        for (; valid && at < length && text.at(at) != '.'; at++) {
            int digit = text.at(at) - '0';
            valid = digit >= 0 && digit <= 9 && negated >= Long.MIN_VALUE / 10;
            negated = negated * 10 - digit;
            valid &= negated <= 0;
        }
        valid &= at == length || !row.ansi();
        for (at++; valid && at < length; at++) {
            valid = text.at(at) >= '0' && text.at(at) <= '9';
        }
        long value = valid && text.at(0) == '-' ? negated : -negated;
        return valid && (value >= 0 || text.at(0) == '-') && cast.wrap(value) == value
                ? value
                : row.fail(() -> cast.malformed(text));
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "string -> floating",
            internal = true)
    static double toFloating(Row row, Conversion cast, Text text) {
        long plain = PlainValues.floating(text.strip());
        if (plain != PlainValues.NONE && cast.to == SimpleType.DOUBLE) {
            return Double.longBitsToDouble(plain);
        }
        String written = text.toString();
        try {
            return switch (written.toLowerCase(Locale.ROOT)) {
                case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
                case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
                case "nan" -> Double.NaN;
                default -> cast.to == SimpleType.FLOAT ? Float.parseFloat(written) : Double.parseDouble(written);
            };
        } catch (NumberFormatException _) {
            return row.fail(() -> cast.malformed(written));
        }
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "string -> decimal",
            internal = true)
    static Int128 toDecimal(Row row, Conversion cast, Text text) {
        Int128 result = row.decimal();
        long digits = plainDigits(text.strip());
        if (digits != NOT_PLAIN) {
            boolean fits = result.setLong(digits).rescale(cast.toScale - fractionLength(text))
                    && result.fits(cast.toPrecision);
            return fits ? result : result.setLong(row.fail(() -> cast.tooManyDigits(text)));
        }
        BigDecimal value;
        try {
            value = new BigDecimal(text.toString());
        } catch (NumberFormatException _) {
            return result.setLong(row.fail(() -> cast.malformed(text)));
        }
        // An exponent can ask for a billion digits either way, which rounding would work out one by one.
        long integerDigits = (long) value.precision() - value.scale();
        if (integerDigits > DecimalType.MAX_PRECISION) {
            return result.setLong(row.fail(() -> VonkException.arithmetic(
                    "NUMERIC_OUT_OF_SUPPORTED_RANGE",
                    "'" + text + "' has more than the 38 digits that a decimal can hold.")));
        } else if (integerDigits < -cast.toScale) {
            return result.setLong(0);
        }
        return result.setDecimal(value.setScale(cast.toScale, RoundingMode.HALF_UP), cast.toPrecision)
                ? result
                : result.setLong(row.fail(() -> cast.tooManyDigits(text)));
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "string -> boolean",
            internal = true)
    static int toBoolean(Row row, Conversion cast, Text text) {
        if (isOneOf(text.strip(), TRUE_WORDS)) {
            return 1;
        }
        return isOneOf(text, FALSE_WORDS) ? 0 : row.fail(() -> cast.malformed(text));
    }

    private static boolean isOneOf(Text text, List<byte[]> words) {
        for (byte[] word : words) {
            boolean same = word.length == text.length();
            for (int i = 0; same && i < word.length; i++) {
                same = Character.toLowerCase(text.at(i) & 0xFF) == word[i];
            }
            if (same) {
                return true;
            }
        }
        return false;
    }

    private static List<byte[]> words(String words) {
        List<byte[]> each = new ArrayList<>();
        for (String word : words.split(" ", -1)) {
            each.add(word.getBytes(StandardCharsets.US_ASCII));
        }
        return each;
    }

    private static int signLength(Text text) {
        return text.length() > 0 && (text.at(0) == '-' || text.at(0) == '+') ? 1 : 0;
    }

    /// The digits of a short number with no exponent, read as if it had no point.
    private static long plainDigits(Text text) {
        long value = 0;
        int digits = 0;
        int points = 0;
        for (int at = signLength(text); at < text.length(); at++) {
            int digit = text.at(at) - '0';
            if (digit >= 0 && digit <= 9) {
                value = value * 10 + digit;
                digits++;
            } else if (text.at(at) != '.' || ++points > 1) {
                return NOT_PLAIN;
            }
        }
        return digits == 0 || digits > DecimalType.MAX_LONG_PRECISION ? NOT_PLAIN : text.at(0) == '-' ? -value : value;
    }

    private static int fractionLength(Text text) {
        int point = text.length() - 1;
        while (point >= 0 && text.at(point) != '.') {
            point--;
        }
        return point < 0 ? 0 : text.length() - 1 - point;
    }
}
