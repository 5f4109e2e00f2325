package dev.vonk.functions.binary;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Mode;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;

/// Strings to and from the bytes of a character set, and the checks that a string is UTF-8.
public final class CharacterSets {
    private static final List<String> NAMES =
            List.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16", "UTF-32");
    private static final Text REPLACEMENT = new Text("\uFFFD".getBytes(StandardCharsets.UTF_8));

    private CharacterSets() {}

    static final class Coders {
        private final LastRead<CharsetEncoder> encoders;
        private final LastRead<CharsetDecoder> decoders;

        Coders(Site site) {
            Mode mode = site.mode();
            CodingErrorAction action =
                    mode.has(Mode.Option.REPLACE_CODING_ERRORS) ? CodingErrorAction.REPLACE : CodingErrorAction.REPORT;
            encoders = new LastRead<>(name ->
                    named(name, mode).newEncoder().onMalformedInput(action).onUnmappableCharacter(action));
            decoders = new LastRead<>(name ->
                    named(name, mode).newDecoder().onMalformedInput(action).onUnmappableCharacter(action));
        }
    }

    private static Charset named(String name, Mode mode) {
        Charset found = Charset.forName(name, null);
        if (found == null || !(mode.has(Mode.Option.JAVA_CHARSETS) || NAMES.contains(name.toUpperCase(Locale.ROOT)))) {
            throw new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "INVALID_PARAMETER_VALUE.CHARSET",
                    "The character set must be one of " + String.join(", ", NAMES) + ", not '" + name + "'.");
        }
        return found;
    }

    @Scalar(
            names = "encode",
            types = "string, string -> binary",
            readsMode = true,
            fails = Fails.IN_ANY_MODE,
            about = "The bytes of a string in a character set.",
            example = "encode('é', 'UTF-16BE') => [00 E9]")
    static void encode(TextWriter out, Coders coders, Text text, Text name) {
        CharsetEncoder encoder = coders.encoders.of(name);
        if (encoder.charset().equals(StandardCharsets.UTF_8)) {
            makeValid(out, text);
            return;
        }
        try {
            ByteBuffer bytes = encoder.encode(CharBuffer.wrap(text.toString()));
            out.append(bytes.array(), bytes.arrayOffset(), bytes.limit());
        } catch (CharacterCodingException e) {
            throw new VonkException(
                    Kind.RUNTIME, "MALFORMED_CHARACTER_CODING", "A string has a character that " + name + " lacks.", e);
        }
    }

    @Scalar(names = "decode", types = "binary, string -> string", readsMode = true, fails = Fails.IN_ANY_MODE)
    static void decode(TextWriter out, Coders coders, Text bytes, Text name) {
        CharsetDecoder decoder = coders.decoders.of(name);
        if (decoder.charset().equals(StandardCharsets.UTF_8) && isValid(bytes)) {
            out.append(bytes);
            return;
        }
        try {
            out.append(decoder.decode(ByteBuffer.wrap(bytes.data(), bytes.start(), bytes.length()))
                    .toString());
        } catch (CharacterCodingException e) {
            throw new VonkException(
                    Kind.RUNTIME, "MALFORMED_CHARACTER_CODING", "A value's bytes are not valid " + name + ".", e);
        }
    }

    @Scalar(
            names = "is_valid_utf8",
            types = "string -> boolean",
            about = "Whether a string's bytes are UTF-8.",
            example = "is_valid_utf8(X'80') => false")
    public static boolean isValid(Text text) {
        for (int at = text.endOfAscii(0); at < text.length(); at = text.endOfAscii(text.next(at))) {
            if (text.codePoint(at) == 0xFFFD && !text.hasAt(at, REPLACEMENT)) {
                return false;
            }
        }
        return true;
    }

    @Scalar(
            names = "make_valid_utf8",
            types = "string -> string",
            about = "The string with U+FFFD for the bytes that are not UTF-8.",
            example = "hex(make_valid_utf8(X'6180')) => 61EFBFBD")
    static void makeValid(TextWriter out, Text text) {
        if (isValid(text)) {
            out.append(text);
            return;
        }
        // The JDK replaces the three bytes of a surrogate as one, and Spark each of them.
        byte[] bytes = text.toArray();
        for (int i = 1; i < bytes.length; i++) {
            if (bytes[i - 1] == (byte) 0xED && (bytes[i] & 0xE0) == 0xA0) {
                bytes[i - 1] = (byte) 0xFF;
            }
        }
        out.append(new String(bytes, StandardCharsets.UTF_8));
    }

    @Scalar(
            names = {"validate_utf8", "try_validate_utf8"},
            types = "string -> string",
            fails = Fails.IN_ANY_MODE,
            about = "The string if it is UTF-8. Otherwise an error, or NULL for the `try_` form.",
            example = "try_validate_utf8(X'80') => NULL")
    static Text validate(Row row, Text text) {
        if (!isValid(text)) {
            var _ = row.fail(() -> new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "INVALID_UTF8_STRING",
                    "The string '" + text + "' has bytes that are not UTF-8."));
        }
        return text;
    }
}
