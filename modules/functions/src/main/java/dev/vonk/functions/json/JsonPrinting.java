package dev.vonk.functions.json;

import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.Base64;
import java.util.HexFormat;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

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
        int highest = firstEscaped == FEWEST_ESCAPES ? 0xFF : 0x7F;
        int at = start;
        while (at < end
                && (data[at] & 0xFF) >= ' '
                && (data[at] & 0xFF) <= highest
                && data[at] != '"'
                && data[at] != '\\') {
            at++;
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
        int start = openString(out);
        closeString(out.append(text), start, FEWEST_ESCAPES);
    }

    public static void binary(Text bytes, TextWriter out) {
        out.append('"').append(Base64.getEncoder().encode(bytes.toArray())).append('"');
    }

    /// JSON has no number for NaN and the infinities, so they are strings.
    public static void floating(double number, boolean single, TextWriter out) {
        String text = single ? Float.toString((float) number) : Double.toString(number);
        out.append(Double.isFinite(number) ? text : '"' + text + '"');
    }

    /// Writes the value at hand anew with no blanks, and leaves the parser on its last token.
    static void copy(JsonParser parser, TextWriter out, int firstEscaped) {
        JsonToken token = parser.currentToken();
        switch (token) {
            case START_OBJECT, START_ARRAY -> {
                boolean object = token == JsonToken.START_OBJECT;
                out.append(object ? '{' : '[');
                for (boolean first = true; !parser.nextToken().isStructEnd(); first = false) {
                    if (!first) {
                        out.append(',');
                    }
                    copy(parser, out, firstEscaped);
                }
                out.append(object ? '}' : ']');
            }
            case PROPERTY_NAME, VALUE_STRING -> {
                int start = openString(out);
                closeString(JsonTokens.appendText(parser, out), start, firstEscaped);
                if (token == JsonToken.PROPERTY_NAME) {
                    parser.nextToken();
                    copy(parser, out.append(':'), firstEscaped);
                }
            }
            case VALUE_NUMBER_FLOAT -> floating(parser.getDoubleValue(), false, out);
            default -> {
                var _ = JsonTokens.isLong(parser)
                        ? out.appendNumber(parser.getLongValue(), 1)
                        : JsonTokens.appendText(parser, out);
            }
        }
    }

    /// As [#copy], except that a string is written bare.
    static void copyAsText(JsonParser parser, TextWriter out, int firstEscaped) {
        if (parser.currentToken() == JsonToken.VALUE_STRING) {
            JsonTokens.appendText(parser, out);
        } else {
            copy(parser, out, firstEscaped);
        }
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
