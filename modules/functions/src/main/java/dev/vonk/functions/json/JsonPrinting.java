package dev.vonk.functions.json;

import dev.vonk.functions.json.JsonParser.Token;
import dev.vonk.functions.row.Numerals;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Words;
import java.util.Base64;
import java.util.HexFormat;

/// The pieces of JSON text. A string is written as it is between [#openString] and [#closeString], which escapes it
/// afterwards in the rare case that it must.
public final class JsonPrinting {
    /// For `firstEscaped`: only what JSON demands is escaped.
    public static final int FEWEST_ESCAPES = Integer.MAX_VALUE;

    private JsonPrinting() {}

    public static int openString(TextWriter out) {
        return out.append('"').position();
    }

    /// @param firstEscaped the code point from which on characters are written by their numbers
    public static void closeString(TextWriter out, int start, int firstEscaped) {
        byte[] data = out.data();
        int end = out.position();
        long highBits = firstEscaped == FEWEST_ESCAPES ? 0 : Words.HIGH_BITS;
        int at = start;
        for (long marks = 0; marks == 0 && at < end; at += Words.firstMarked(marks)) {
            long word = Words.at(data, at);
            marks = Words.equal(word, Words.repeated('"'))
                    | Words.equal(word, Words.repeated('\\'))
                    | Words.below(word, ' ')
                    | word & highBits;
        }
        if (at < end) {
            Text rest = out.takeBack(at);
            for (int i = 0; i < rest.length(); i = Math.min(rest.length(), rest.next(i))) {
                escape(rest.codePoint(i), firstEscaped, out);
            }
        }
        out.append('"');
    }

    public static void string(Text text, TextWriter out) {
        string(text, out, FEWEST_ESCAPES);
    }

    public static void binary(Text bytes, TextWriter out) {
        out.append('"').append(Base64.getEncoder().encode(bytes.toArray())).append('"');
    }

    /// JSON has no number for NaN and the infinities, so they are strings.
    public static void floating(double number, boolean single, TextWriter out) {
        if (!Double.isFinite(number)) {
            Numerals.writeDouble(out.append('"'), number).append('"');
        } else if (single) {
            Numerals.writeFloat(out, (float) number);
        } else {
            Numerals.writeDouble(out, number);
        }
    }

    /// Writes the value that has just started anew, with no blanks.
    static void copy(JsonParser parser, Token token, TextWriter out, int firstEscaped) {
        switch (token) {
            case OBJECT, ARRAY -> {
                boolean object = token == Token.OBJECT;
                int first = out.append(object ? '{' : '[').position();
                for (Token member; (member = object ? parser.nextField() : parser.nextElement()) != null; ) {
                    if (out.position() > first) {
                        out.append(',');
                    }
                    if (object) {
                        string(parser.name(), out, firstEscaped).append(':');
                    }
                    copy(parser, member, out, firstEscaped);
                }
                out.append(object ? '}' : ']');
            }
            case STRING -> string(parser.string(), out, firstEscaped);
            case FRACTION, NON_NUMBER -> floating(parser.doubleValue(), false, out);
            default -> {
                var _ = parser.isLong(token)
                        ? Numerals.writeInteger(out, parser.longValue(), 1)
                        : out.append(parser.source(token));
            }
        }
    }

    /// As [#copy], except that a string is written bare.
    static void copyAsText(JsonParser parser, Token token, TextWriter out, int firstEscaped) {
        if (token == Token.STRING) {
            out.append(parser.string());
        } else {
            copy(parser, token, out, firstEscaped);
        }
    }

    private static TextWriter string(Text text, TextWriter out, int firstEscaped) {
        int start = openString(out);
        closeString(out.append(text), start, firstEscaped);
        return out;
    }

    private static void escape(int character, int firstEscaped, TextWriter out) {
        int named = "\"\\\b\f\n\r\t".indexOf(character);
        if (named >= 0) {
            out.append('\\').append("\"\\bfnrt".charAt(named));
        } else if (character >= ' ' && character < firstEscaped) {
            out.appendCodePoint(character);
        } else {
            for (char half : Character.toChars(character)) {
                out.append('\\')
                        .append('u')
                        .append(HexFormat.of().withUpperCase().toHexDigits(half));
            }
        }
    }
}
