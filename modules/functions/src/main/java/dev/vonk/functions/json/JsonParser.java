package dev.vonk.functions.json;

import dev.vonk.data.memory.Scratch;
import dev.vonk.functions.binary.CharacterSets;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.PlainValues;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Words;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Walks over JSON in UTF-8, and hands out names and values as windows on its bytes. It belongs to one thread, and
/// serves document after document. What follows a document's outermost value is not looked at.
///
/// After [Token#OBJECT], call [#nextField] until it gives null, and after [Token#ARRAY], [#nextElement]; or else
/// [#skip]. All of them throw [Malformed].
public final class JsonParser {
    /// How a value starts.
    public enum Token {
        OBJECT,
        ARRAY,
        STRING,
        INTEGER,
        /// A number with a point or an exponent.
        FRACTION,
        /// NaN or an infinity.
        NON_NUMBER,
        TRUE,
        FALSE,
        NULL;

        public boolean isNumber() {
            return this == INTEGER || this == FRACTION || this == NON_NUMBER;
        }
    }

    /// It has no stack trace, as a file may have millions of bad records.
    public static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final String problem;

        Malformed(String problem) {
            super(problem, null, false, false);
            this.problem = problem;
        }

        public String problem() {
            return problem;
        }
    }

    private static final int DEEPEST = 1000;
    private static final int MOST_LABELS = 256;
    private static final int LONGEST_NUMBER = 1000;
    private static final long BACKSLASHES = Words.repeated('\\');
    private static final byte[] TRUE = Formats.textOf("true").data();
    private static final byte[] FALSE = Formats.textOf("false").data();
    private static final byte[] NULL = Formats.textOf("null").data();
    static final List<Text> NON_NUMBERS = Stream.of("NaN", "Infinity", "+Infinity", "+INF", "-Infinity", "-INF")
            .map(Formats::textOf)
            .toList();

    private final JsonSyntax syntax;
    /// By the number of the field in its document. A parser that serves just one needs none.
    private @Nullable Label[] labels = new Label[0];

    private boolean used;
    private int fields;
    private byte[] data = NULL;
    private Text window = new Text(data);
    private @Nullable TextWriter decoded;
    private int first;
    private int at;
    private int end;
    private int depth;
    /// Whether no member of the innermost object or array has been read yet.
    private boolean opened;

    private int valueStart;
    /// Whether the last string has escapes or bytes outside ASCII.
    private boolean special;

    /// -1 if the name was parsed.
    private int labelOfName;

    private int nameStart;
    private int nameEnd;
    private boolean specialName;

    public JsonParser(JsonSyntax syntax) {
        this.syntax = syntax;
    }

    /// Starts a document. Null if the text is blank.
    public @Nullable Token open(Text text) {
        if (text.data() != data) {
            data = text.data();
            window = new Text(data);
        }
        first = text.start();
        at = first;
        end = first + text.length();
        return nextDocument();
    }

    /// Starts the document that follows the one that has been read. Null at the end of the text.
    public @Nullable Token nextDocument() {
        depth = 0;
        fields = 0;
        if (used && labels.length == 0) {
            labels = new Label[MOST_LABELS];
        }
        used = true;
        if (peek() == 0 && at == end) {
            return null;
        }
        Token token = value();
        if (token.isNumber() && at < end && (data[at] & 0xFF) > ' ') {
            throw expected("a blank");
        }
        return token;
    }

    /// Reads a field's [#name], and the start of its value.
    public @Nullable Token nextField() {
        Label label = fields < labels.length ? labels[fields] : null;
        if (label == null || !label.standsAt(data, at, end, opened)) {
            return otherField();
        }
        opened = false;
        labelOfName = fields++;
        specialName = false;
        nameStart = at + label.nameStart;
        nameEnd = at + label.nameEnd;
        at += label.length;
        return value();
    }

    /// As `names.find(name())`.
    int nameAmong(FieldNames names) {
        Label label = labelOfName < 0 ? null : labels[labelOfName];
        if (label == null) {
            return names.find(name());
        } else if (label.searched != names) {
            label.searched = names;
            label.found = names.find(name());
        }
        return label.found;
    }

    private @Nullable Token otherField() {
        int from = at;
        boolean opens = opened;
        if (!hasMember('}')) {
            return null;
        }
        byte quote = peek();
        if (quote == '"' || (quote == '\'' && syntax.singleQuotes())) {
            nameStart = at + 1;
            string(quote);
            nameEnd = at - 1;
            specialName = special;
        } else {
            bareName();
        }
        if (peek() != ':') {
            throw expected("a colon");
        }
        at++;
        labelOfName = -1;
        if (fields < labels.length) {
            if (!specialName) {
                Label label = Objects.requireNonNullElseGet(labels[fields], Label::new);
                label.learn(data, from, at, opens, nameStart, nameEnd);
                labels[fields] = label;
            }
            fields++;
        }
        return value();
    }

    public @Nullable Token nextElement() {
        return hasMember(']') ? value() : null;
    }

    /// Passes over the rest of the value that has just started.
    public void skip(Token token) {
        if (token == Token.OBJECT || token == Token.ARRAY) {
            skipMembers(token == Token.OBJECT);
        }
    }

    /// As [#skip], and gives the value as it is written. Like all windows, this one is valid until the next call.
    public Text source(Token token) {
        int start = valueStart;
        skip(token);
        return window.moveTo(start, at - start);
    }

    public Text name() {
        return specialName ? decode(nameStart, nameEnd) : window.moveTo(nameStart, nameEnd - nameStart);
    }

    /// The string at hand, with its escapes read.
    public Text string() {
        return special ? decode(valueStart + 1, at - 1) : window.moveTo(valueStart + 1, at - valueStart - 2);
    }

    /// The number at hand, as it is written.
    public Text number() {
        return window.moveTo(valueStart, at - valueStart);
    }

    /// Whether the value at hand is an integer that a `long` holds.
    public boolean isLong(Token token) {
        return token == Token.INTEGER
                && (at - valueStart <= 18 || new BigInteger(number().toString()).bitLength() < Long.SIZE);
    }

    public long longValue() {
        long plain = PlainValues.integer(number());
        return plain != PlainValues.NONE ? plain : Long.parseLong(number().toString());
    }

    public double doubleValue() {
        long plain = PlainValues.floating(number());
        return plain != PlainValues.NONE
                ? Double.longBitsToDouble(plain)
                : Double.parseDouble(number().toString().replace("INF", "Infinity"));
    }

    private void skipMembers(boolean object) {
        for (Token member; (member = object ? nextField() : nextElement()) != null; ) {
            skip(member);
        }
    }

    private boolean hasMember(char closer) {
        byte next = peek();
        boolean isFirst = opened;
        opened = false;
        if (next == closer) {
            at++;
            depth--;
            return false;
        } else if (!isFirst) {
            if (next != ',') {
                throw expected("a comma or " + closer);
            }
            at++;
        }
        return true;
    }

    private Token value() {
        byte next = peek();
        valueStart = at;
        if (next == '"') {
            string(next);
            return Token.STRING;
        } else if (next >= '0' && next <= '9') {
            return digits();
        } else if (next == '{' || next == '[') {
            if (++depth > DEEPEST) {
                throw new Malformed("it is nested more than " + DEEPEST + " deep");
            }
            at++;
            opened = true;
            return next == '{' ? Token.OBJECT : Token.ARRAY;
        }
        return otherValue(next);
    }

    private Token otherValue(byte next) {
        if (next == '-' && isDigit(at + 1)) {
            at++;
            return digits();
        } else if (next == 'n' && word(NULL)) {
            return Token.NULL;
        } else if (word(next == 't' ? TRUE : FALSE)) {
            return next == 't' ? Token.TRUE : Token.FALSE;
        } else if (next == '\'' && syntax.singleQuotes()) {
            string(next);
            return Token.STRING;
        } else if (syntax.nonNumbers() && NON_NUMBERS.stream().anyMatch(each -> word(each.data()))) {
            return Token.NON_NUMBER;
        }
        throw expected("a value");
    }

    private boolean word(byte[] word) {
        int after = at + word.length;
        boolean found = after <= end
                && Arrays.equals(data, at, after, word, 0, word.length)
                && (after == end || !Character.isJavaIdentifierPart(data[after]));
        at = found ? after : at;
        return found;
    }

    private Token digits() {
        if (data[at] == '0' && isDigit(at + 1) && !syntax.leadingZeros()) {
            throw new Malformed("a number starts with a zero, which takes the option allowNumericLeadingZeros");
        }
        Token token = Token.INTEGER;
        skipDigits();
        if (at < end && data[at] == '.') {
            at++;
            skipDigits();
            token = Token.FRACTION;
        }
        if (at < end && (data[at] | ' ') == 'e') {
            at += at + 1 < end && (data[at + 1] == '-' || data[at + 1] == '+') ? 2 : 1;
            skipDigits();
            token = Token.FRACTION;
        }
        if (at - valueStart > LONGEST_NUMBER) {
            throw new Malformed("a number has more than " + LONGEST_NUMBER + " digits");
        }
        return token;
    }

    private void skipDigits() {
        int after = at;
        long others = 0;
        while (others == 0 && after < end) {
            long bytes = Words.at(data, after) ^ Words.repeated('0');
            others = (bytes | bytes + Words.repeated(0x7F - 9)) & Words.HIGH_BITS;
            after += Words.firstMarked(others);
        }
        if (after == at) {
            throw expected("a digit");
        }
        at = Math.min(after, end);
    }

    private boolean isDigit(int position) {
        return position < end && data[position] >= '0' && data[position] <= '9';
    }

    private void string(byte quote) {
        special = false;
        at = nextSpecial(at + 1, quote, Words.HIGH_BITS);
        if (at == end || data[at] != quote) {
            specialString(quote);
        }
        at++;
    }

    private void specialString(byte quote) {
        special = true;
        while (at == end || data[at] != quote) {
            if (at == end) {
                throw expected("a closing quote");
            } else if (data[at] == '\\') {
                at++;
                checkEscape();
            } else if (data[at] >= 0 && !syntax.controlCharacters()) {
                throw new Malformed(
                        "a string has a control character, which takes the option allowUnquotedControlChars");
            }
            at = nextSpecial(at + 1, quote, 0);
        }
    }

    /// The next quote, backslash, control character or byte with one of `highBits`, or else the end.
    private int nextSpecial(int from, byte quote, long highBits) {
        long quotes = Words.repeated(quote);
        for (int position = from; position < end; position += Long.BYTES) {
            long word = Words.at(data, position);
            long marks = Words.equal(word, quotes)
                    | Words.equal(word, BACKSLASHES)
                    | Words.below(word, ' ')
                    | word & highBits;
            if (marks != 0) {
                return Math.min(end, position + Words.firstMarked(marks));
            }
        }
        return end;
    }

    private void checkEscape() {
        boolean valid = at < end
                && (syntax.anyEscape()
                        || "\"\\/bfnrtu".indexOf(data[at]) >= 0
                        || (data[at] == '\'' && syntax.singleQuotes()));
        for (int i = 1; valid && data[at] == 'u' && i <= 4; i++) {
            valid = at + i < end && HexFormat.isHexDigit(data[at + i]);
        }
        if (!valid) {
            throw expected("an escape");
        }
    }

    private void bareName() {
        nameStart = at;
        while (syntax.bareNames()
                && at < end
                && (data[at] < 0 || Character.isLetterOrDigit(data[at]) || "_$@#*+-".indexOf(data[at]) >= 0)) {
            at++;
        }
        if (at == nameStart) {
            throw expected("a name in quotes");
        }
        nameEnd = at;
        specialName = true;
    }

    /// Bytes that are not UTF-8 become U+FFFD, and half a surrogate pair becomes `?`.
    private Text decode(int from, int to) {
        Text text = window.moveTo(from, to - from);
        int escape = Words.find(data, from, to, BACKSLASHES, BACKSLASHES);
        if (escape < to) {
            decoded = decoded == null ? new TextWriter(0, new Scratch()) : decoded;
            TextWriter out = decoded.rewind(0);
            int run = from;
            for (; escape < to; escape = Words.find(data, run, to, BACKSLASHES, BACKSLASHES)) {
                run = unescape(escape, to, out.append(data, run, escape - run));
            }
            text = out.append(data, run, to - run).since(0);
        }
        return CharacterSets.isValid(text) ? text : Formats.textOf(text.toString());
    }

    /// Returns where the text goes on.
    private int unescape(int backslash, int to, TextWriter out) {
        byte letter = data[backslash + 1];
        if (letter != 'u') {
            int named = "bfnrt".indexOf(letter);
            out.append(named < 0 ? (char) letter : "\b\f\n\r\t".charAt(named));
            return backslash + 2;
        }
        char unit = hex(backslash + 2);
        int after = backslash + 6;
        if (after < to
                && data[after] == '\\'
                && data[after + 1] == 'u'
                && Character.isSurrogatePair(unit, hex(after + 2))) {
            out.appendCodePoint(Character.toCodePoint(unit, hex(after + 2)));
            return after + 6;
        }
        out.appendCodePoint(Character.isSurrogate(unit) ? '?' : unit);
        return after;
    }

    private char hex(int from) {
        int unit = 0;
        for (int i = 0; i < 4; i++) {
            unit = unit << 4 | HexFormat.fromHexDigit(data[from + i]);
        }
        return (char) unit;
    }

    /// Moves to the next byte that means something, and returns it, or 0 at the end.
    private byte peek() {
        if (at < end) {
            byte next = data[at];
            if (next > ' ' && next != '/') {
                return next;
            }
        }
        return skipBlanks();
    }

    private byte skipBlanks() {
        for (; at < end; at++) {
            byte next = data[at];
            if (next == '/' && syntax.comments()) {
                skipComment();
            } else if (next != ' ' && next != '\n' && next != '\r' && next != '\t') {
                return next;
            }
        }
        return 0;
    }

    /// Moves to the comment's last byte.
    private void skipComment() {
        if (at + 1 < end && data[at + 1] == '/') {
            at = Words.find(data, at, end, Words.repeated('\n'), Words.repeated('\r')) - 1;
            return;
        }
        int close = at + 1 < end && data[at + 1] == '*'
                ? new Text(data).moveTo(0, end).indexOf(Formats.textOf("*/"), at + 2)
                : -1;
        if (close < 0) {
            throw expected("a whole comment");
        }
        at = close + 1;
    }

    private Malformed expected(String what) {
        if (at >= end) {
            return new Malformed("it ends where " + what + " should follow");
        }
        int line = 1;
        int lineStart = first;
        for (int i = first; i < at; i++) {
            if (data[i] == '\n') {
                line++;
                lineStart = i + 1;
            }
        }
        return new Malformed(
                what + " should stand at byte " + (at - lineStart + 1) + (line > 1 ? " of its line " + line : ""));
    }
}
