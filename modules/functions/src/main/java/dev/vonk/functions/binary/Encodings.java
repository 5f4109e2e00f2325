package dev.vonk.functions.binary;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.ByteWords;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.row.Words;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;

/// Bytes as hexadecimal or Base64 text, and back.
final class Encodings {
    private static final int BYTES_IN_LINE = 57;
    private static final String BASE64 = "base64";
    /// The two digits for each twelve bits, the first one lowest.
    private static final char[] BASE64_PAIRS = new char[1 << 12];

    static {
        String digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        for (int bits = 0; bits < BASE64_PAIRS.length; bits++) {
            BASE64_PAIRS[bits] = (char) (digits.charAt(bits >> 6) | digits.charAt(bits & 63) << Byte.SIZE);
        }
    }

    private Encodings() {}

    @Scalar(
            names = "hex",
            types = "any",
            about = "An integer, or the bytes of a string or binary value, in hexadecimal.",
            example = "hex(255) => FF")
    static Expression bindHex(Binding call) {
        return call.type(0).isNumeric()
                ? call.with(call.cast(call.argument(0), SimpleType.LONG)).declared()
                : call.declared();
    }

    @Scalar(names = "hex", types = "string|binary -> string")
    static void hex(TextWriter out, Text bytes) {
        writeHex(out, 'A', bytes.data(), bytes.start(), bytes.length());
    }

    /// @param ten the digit after 9
    static void writeHex(TextWriter out, char ten, byte[] bytes, int start, int length) {
        for (int done = 0; done < length; done += Integer.BYTES) {
            int four = Integer.reverseBytes((int) Words.at(bytes, start + done));
            out.appendWord(Words.hexDigits(four, ten), 2 * Math.min(Integer.BYTES, length - done));
        }
    }

    @Scalar(
            names = "unhex",
            types = "string -> binary",
            nulls = Nulls.STRICT_AND_MORE,
            about = "The bytes that hexadecimal digits stand for, or NULL.",
            example = "unhex('4F4b') => [4F 4B]")
    static void unhex(Row row, TextWriter out, Text digits) {
        if (!readHex(out, digits)) {
            var _ = row.returnNull();
        }
    }

    private static boolean readHex(TextWriter out, Text digits) {
        for (int i = 0; i < digits.length(); i++) {
            if (!HexFormat.isHexDigit(digits.at(i) & 0xFF)) {
                return false;
            }
        }
        for (int i = -(digits.length() % 2); i < digits.length(); i += 2) {
            out.append((char) ((i < 0 ? 0 : HexFormat.fromHexDigit(digits.at(i)) << 4)
                    | HexFormat.fromHexDigit(digits.at(i + 1))));
        }
        return true;
    }

    @Scalar(
            names = BASE64,
            types = "binary -> string",
            about = "The bytes in Base64, in lines of 76 characters.",
            example = "base64('Vonk') => Vm9uaw==")
    static void base64(TextWriter out, Text bytes) {
        for (int from = 0; from < bytes.length(); from += BYTES_IN_LINE) {
            if (from > 0) {
                out.append('\r').append('\n');
            }
            writeBase64(out, bytes.data(), bytes.start() + from, Math.min(BYTES_IN_LINE, bytes.length() - from));
        }
    }

    /// The JDK's encoder takes only whole arrays, which costs a short value several times its encoding.
    private static void writeBase64(TextWriter out, byte[] bytes, int start, int length) {
        int size = (length + 2) / 3 * 4;
        int first = out.extend(size + Long.BYTES);
        byte[] target = out.data();
        for (int done = 0, at = first; done < length; done += 6, at += Long.BYTES) {
            long bits = Long.reverseBytes(ByteWords.head(bytes, start + done, length - done));
            long digits = BASE64_PAIRS[(int) (bits >>> 52)]
                    | (long) BASE64_PAIRS[(int) (bits >>> 40) & 0xFFF] << 16
                    | (long) BASE64_PAIRS[(int) (bits >>> 28) & 0xFFF] << 32
                    | (long) BASE64_PAIRS[(int) (bits >>> 16) & 0xFFF] << 48;
            ByteWords.set(target, at, digits);
        }
        ByteWords.set(target, first + (4 * length + 2) / 3, Words.repeated('='));
        var _ = out.rewind(first + size);
    }

    @Scalar(
            names = "unbase64",
            types = "string -> binary",
            fails = Fails.IN_ANY_MODE,
            about = "The bytes that Base64 stands for. Other characters are passed over.",
            example = "unbase64('T0s=') => [4F 4B]")
    static void unbase64(Row row, TextWriter out, Text text) {
        try {
            out.append(Base64.getMimeDecoder().decode(text.toArray()));
        } catch (IllegalArgumentException _) {
            var _ = row.fail(() -> malformed(text, BASE64));
        }
    }

    @Scalar(
            names = {"to_binary", "try_to_binary"},
            types = "string, const string = 'hex'",
            about =
                    "The bytes that a string stands for as 'hex', 'base64' or 'utf-8'. The `try_` form gives NULL for a bad string.",
            example = "to_binary('OK', 'utf-8') => [4F 4B]")
    static Expression bindToBinary(Binding call) {
        String format = String.valueOf(call.constant(1)).toLowerCase(Locale.ROOT);
        if (format.equals("utf-8") || format.equals("utf8")) {
            return call.call("encode", call.argument(0), Constants.string("UTF-8"));
        } else if (format.equals("hex") || format.equals(BASE64)) {
            return call.with(call.argument(0), new Literal(SimpleType.BOOLEAN, format.equals("hex")))
                    .declared();
        } else if (call.constant(1) == null || call.name().startsWith("try_")) {
            return new Literal(SimpleType.BINARY, null);
        }
        throw call.mismatch("INVALID_ARG_VALUE", "the format must be 'hex', 'base64', 'utf-8' or 'utf8'");
    }

    @Scalar(
            names = {"to_binary", "try_to_binary"},
            types = "string, boolean -> binary",
            fails = Fails.IN_ANY_MODE)
    static void toBinary(Row row, TextWriter out, Text text, boolean isHex) {
        if (!isHex && isBase64(text)) {
            unbase64(row, out, text);
        } else if (!isHex || !readHex(out, text)) {
            var _ = row.fail(() -> malformed(text, isHex ? "hex" : BASE64));
        }
    }

    /// Whether the text has only Base64's characters and blanks, with any padding complete and at the end.
    private static boolean isBase64(Text text) {
        int digits = 0;
        int padding = 0;
        for (int i = 0; i < text.length(); i++) {
            byte next = text.at(i);
            if (next == '=') {
                padding++;
            } else if (next >= 0 && padding == 0 && (Character.isLetterOrDigit(next) || next == '+' || next == '/')) {
                digits++;
            } else if (!Character.isWhitespace(next)) {
                return false;
            }
        }
        return digits % 4 != 1 && (padding == 0 || (padding <= 2 && (digits + padding) % 4 == 0));
    }

    private static VonkException malformed(Text text, String format) {
        return new VonkException(
                Kind.ILLEGAL_ARGUMENT,
                "CONVERSION_INVALID_INPUT",
                "'" + text + "' is not valid " + format + ". `try_to_binary` gives NULL instead.");
    }
}
