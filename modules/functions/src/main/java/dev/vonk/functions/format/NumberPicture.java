package dev.vonk.functions.format;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DecimalType;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// The format of `to_number` and `to_char`, such as `S$9,990.00`: a sign, a dollar, groups of digits, a fraction, and
/// a sign or brackets.
final class NumberPicture {
    private static final Pattern SHAPE =
            Pattern.compile("(MI|S|)(\\$?)((?:[09]++(?:,[09]++)*+)?)(\\.?)([09]*)(MI|S|PR|)");

    private final String leadingSign;
    private final boolean dollar;
    /// The whole part, with each digit of a group as its first: `0` if all must be there, or else `9`.
    private final String whole;

    private final boolean point;
    private final int wholeDigits;
    private final int scale;
    private final String trailingSign;

    private final StringBuilder text = new StringBuilder();
    private int at;
    private boolean negative;

    NumberPicture(String written) {
        String plain = written.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.');
        Matcher parts = SHAPE.matcher(plain);
        if (!parts.matches()
                || (parts.group(3) + parts.group(5)).isEmpty()
                || (!parts.group(1).isEmpty() && parts.group(1).equals(parts.group(6)))) {
            throw VonkException.analysis(
                    "INVALID_FORMAT." + fault(plain),
                    "'" + written
                            + "' is no number format. One has, in this order: S or MI; $; 0s and 9s, with single commas between them; a point and more 0s and 9s; S, MI or PR. Only a digit is required.");
        }
        leadingSign = parts.group(1);
        dollar = !parts.group(2).isEmpty();
        whole = Arrays.stream(parts.group(3).split(",", -1))
                .map(group -> (group.startsWith("0") ? "0" : "9").repeat(group.length()))
                .collect(Collectors.joining(","));
        wholeDigits = whole.replace(",", "").length();
        point = !parts.group(4).isEmpty();
        scale = parts.group(5).length();
        trailingSign = parts.group(6);
    }

    /// Spark's name for what is wrong with a format.
    private static String fault(String format) {
        String[][] faults = {
            {"^$", "EMPTY"},
            {"^[^09]*$", "WRONG_NUM_DIGIT"},
            {"(\\.|S|MI|\\$|PR).*\\1", "WRONG_NUM_TOKEN"},
            {"[09].*\\$", "CUR_MUST_BEFORE_DIGIT"},
            {"\\..*\\$", "CUR_MUST_BEFORE_DEC"},
            {"\\..*,", "THOUSANDS_SEPS_MUST_BEFORE_DEC"},
            {"(?<![09]),|,(?![09])", "CONT_THOUSANDS_SEPS"}
        };
        return Arrays.stream(faults)
                .filter(fault -> Pattern.compile(fault[0]).matcher(format).find())
                .map(fault -> fault[1])
                .findFirst()
                .orElse("UNEXPECTED_TOKEN");
    }

    /// For a call whose second argument is the format.
    static NumberPicture of(Site site) {
        return new NumberPicture(site.constant(1).toString());
    }

    DecimalType type() {
        if (wholeDigits + scale > DecimalType.MAX_PRECISION) {
            throw VonkException.arithmetic(
                    "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
                    "A number format that is read can have at most 38 digits.");
        }
        return new DecimalType(wholeDigits + scale, scale);
    }

    /// Reads `input` into `result`, and tells whether it suits the format. Blanks count for nothing.
    boolean parse(Text input, Int128 result) {
        at = 0;
        negative = false;
        var _ = result.setLong(0);
        boolean bracketed = trailingSign.equals("PR") && take(input, '<');
        readSign(input, leadingSign);
        if (dollar && !take(input, '$')) {
            return false;
        }
        int first = at;
        int digits = whole.isEmpty() ? 0 : readDigits(input, result, true);
        if (!suitsGroups(input, first, at)) {
            return false;
        }
        int decimals = point && (take(input, '.') || take(input, 'D')) ? readDigits(input, result, false) : 0;
        readSign(input, trailingSign);
        if (decimals > scale || digits + decimals == 0 || (bracketed && !take(input, '>'))) {
            return false;
        }
        skipBlanks(input);
        return at == input.length() && result.negateIf(negative != bracketed).rescale(scale - decimals);
    }

    private void readSign(Text input, String sign) {
        if (sign.equals("MI") || (sign.equals("S") && !take(input, '+'))) {
            negative ^= take(input, '-');
        }
    }

    private int readDigits(Text input, Int128 result, boolean grouped) {
        int digits = 0;
        for (skipBlanks(input); at < input.length(); skipBlanks(input)) {
            int digit = input.at(at) - '0';
            if (digit >= 0 && digit <= 9) {
                // Too many digits overflow here, and are refused by the caller.
                var _ = result.rescale(1) && result.add(0, digit);
                digits++;
            } else if (!grouped || input.at(at) != ',') {
                break;
            }
            at++;
        }
        return digits;
    }

    /// Matches the groups of digits from the right.
    private boolean suitsGroups(Text input, int from, int to) {
        int place = whole.length();
        for (int i = to - 1; i >= from; i--) {
            if (input.at(i) == ',') {
                while (place > 0 && whole.charAt(place - 1) == '9') {
                    place--;
                }
            }
            if (input.at(i) > ' ' && (place == 0 || (whole.charAt(--place) == ',') != (input.at(i) == ','))) {
                return false;
            }
        }
        return whole.lastIndexOf('0', place - 1) < 0;
    }

    private boolean take(Text input, char wanted) {
        skipBlanks(input);
        boolean found = at < input.length() && input.at(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void skipBlanks(Text input) {
        while (at < input.length() && Character.isWhitespace(input.at(at))) {
            at++;
        }
    }

    /// A number that the format cannot hold exactly has `#` for each digit.
    void format(TextWriter out, Int128 value, int valueScale) {
        boolean isNegative = value.isNegative();
        String digits = value.isZero()
                ? ""
                : value.abs().fitsLong()
                        ? Long.toString(value.low())
                        : value.toDecimal(0).toString();
        int pointAt = digits.length() - valueScale;
        boolean fits = pointAt <= wholeDigits;
        for (int i = Math.max(0, pointAt + scale); i < digits.length(); i++) {
            fits &= digits.charAt(i) == '0';
        }
        text.setLength(0);
        text.append(isNegative && trailingSign.equals("PR") ? "<" : "");
        writeSign(leadingSign, isNegative);
        text.append(dollar ? "$" : "");
        int next = pointAt - wholeDigits;
        for (int i = 0; i < whole.length(); i++) {
            char place = whole.charAt(i);
            if (place == ',') {
                write(Character.isDigit(last()) ? ',' : ' ');
            } else {
                write(!fits ? '#' : next >= 0 ? digits.charAt(next) : place == '0' ? '0' : ' ');
                next++;
            }
        }
        if (point && last() == ' ') {
            text.setCharAt(text.length() - 1, '0');
        }
        text.append(point ? "." : "");
        for (int i = pointAt; i < pointAt + scale; i++) {
            text.append(!fits ? '#' : i >= 0 && i < digits.length() ? digits.charAt(i) : '0');
        }
        if (last() == '.') {
            text.setCharAt(text.length() - 1, ' ');
        }
        writeSign(trailingSign, isNegative);
        for (int i = 0; i < text.length(); i++) {
            out.append(text.charAt(i));
        }
    }

    private void writeSign(String sign, boolean isNegative) {
        if (!isNegative && !sign.equals("S")) {
            text.append(sign.equals("PR") ? "  " : sign.equals("MI") ? " " : "");
        } else if (!sign.isEmpty()) {
            int end = text.length();
            while (end > 0 && text.charAt(end - 1) == ' ') {
                end--;
            }
            text.insert(end, sign.equals("PR") ? '>' : isNegative ? '-' : '+');
        }
    }

    /// A space goes in front of a sign or a bracket, so that those stay beside the digits.
    private void write(char next) {
        int end = text.length();
        while (next == ' ' && end > 0 && "<+-".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        text.insert(end, next);
    }

    private char last() {
        return text.isEmpty() ? 0 : text.charAt(text.length() - 1);
    }
}
