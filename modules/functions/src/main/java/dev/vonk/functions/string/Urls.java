package dev.vonk.functions.string;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.regex.Regex;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/// The parts of URLs, and their form encoding.
final class Urls {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Urls() {}

    @Scalar(
            names = "url_encode",
            types = "string -> string",
            about = "The string as a web form encodes it.",
            example = "url_encode('a b/c') => a+b%2Fc")
    static void encode(TextWriter out, Text text) {
        for (int i = 0; i < text.length(); i++) {
            byte next = text.at(i);
            if (next >= 0 && (Character.isLetterOrDigit(next) || ".-*_ ".indexOf(next) >= 0)) {
                out.append(next == ' ' ? '+' : (char) next);
            } else {
                out.append('%').append(HEX.toHighHexDigit(next)).append(HEX.toLowHexDigit(next));
            }
        }
    }

    @Scalar(
            names = {"url_decode", "try_url_decode"},
            types = "string -> string",
            fails = Fails.IN_ANY_MODE,
            about = "The string that a web form encoded. The `try_` form gives NULL for a bad one.",
            example = "url_decode('a+b%2Fc') => a b/c")
    static void decode(Row row, TextWriter out, Text text) {
        try {
            out.append(URLDecoder.decode(text.toString(), StandardCharsets.UTF_8));
        } catch (IllegalArgumentException _) {
            var _ = row.fail(() -> new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "CANNOT_DECODE_URL",
                    "In '" + text + "', two hexadecimal digits must follow each `%`."));
        }
    }

    @Scalar(
            names = {"parse_url", "try_parse_url"},
            types = "string, string -> string",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE,
            about =
                    "The PROTOCOL, AUTHORITY, USERINFO, HOST, FILE, PATH, QUERY or REF of a URL, or the value of a key in its QUERY. The `try_` form gives NULL for a bad URL.",
            example = "parse_url('https://example.org/a?b=1', 'QUERY', 'b') => 1")
    static void part(Row row, TextWriter out, Text url, Text part) {
        URI parsed = parse(row, url);
        write(
                row,
                out,
                parsed == null
                        ? null
                        : switch (part.toString()) {
                            case "PROTOCOL" -> parsed.getScheme();
                            case "AUTHORITY" -> parsed.getRawAuthority();
                            case "USERINFO" -> parsed.getRawUserInfo();
                            case "HOST" -> parsed.getHost();
                            case "FILE" ->
                                parsed.getRawQuery() == null
                                        ? parsed.getRawPath()
                                        : parsed.getRawPath() + "?" + parsed.getRawQuery();
                            case "PATH" -> parsed.getRawPath();
                            case "QUERY" -> parsed.getRawQuery();
                            case "REF" -> parsed.getRawFragment();
                            default -> null;
                        });
    }

    /// As in Spark, a key is a regular expression.
    static final class Keys {
        private final LastRead<Matcher> last = new LastRead<>(
                key -> Regex.compile("(&|^)" + key + "=([^&]*)", 0).matcher(""));

        Keys(Site site) {}
    }

    @Scalar(
            names = {"parse_url", "try_parse_url"},
            types = "string, string, string -> string",
            fails = Fails.UNDER_ANSI,
            nulls = Nulls.STRICT_AND_MORE)
    static void queryValue(Row row, TextWriter out, Keys keys, Text url, Text part, Text key) {
        URI parsed = part.toString().equals("QUERY") ? parse(row, url) : null;
        Matcher value = parsed == null || parsed.getRawQuery() == null
                ? null
                : keys.last.of(key).reset(parsed.getRawQuery());
        write(row, out, value != null && value.find() ? value.group(2) : null);
    }

    private static @Nullable URI parse(Row row, Text url) {
        try {
            return new URI(url.toString());
        } catch (URISyntaxException e) {
            var _ = row.fail(() -> new VonkException(
                    Kind.ILLEGAL_ARGUMENT,
                    "INVALID_URL",
                    "'" + url + "' is not a URL: " + e.getReason() + ". `try_parse_url` gives NULL instead."));
            return null;
        }
    }

    private static void write(Row row, TextWriter out, @Nullable String value) {
        if (value == null) {
            var _ = row.returnNull();
        } else {
            out.append(value);
        }
    }
}
