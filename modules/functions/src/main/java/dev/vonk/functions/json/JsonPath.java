package dev.vonk.functions.json;

import dev.vonk.functions.json.JsonParser.Token;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A path of `get_json_object`: `$`, then any of `.name`, `['name']`, `[0]` and `[*]`.
///
/// The whole of the outermost value is always read, so a document that is malformed anywhere matches nothing.
final class JsonPath {
    /// What `get_json_object` and `json_tuple` write by number inside objects and arrays.
    static final int FIRST_ESCAPED = Character.MIN_SUPPLEMENTARY_CODE_POINT;

    private static final Pattern STEP =
            Pattern.compile("\\G(?:\\.\\s*+(?!\\*)([^.\\[]+)|\\s*\\[\\s*(?:'\\s*+(?!\\*')([^'?]+)'|(\\d{1,18})|\\*)])");
    private static final JsonPath INVALID = new JsonPath(List.of());

    private sealed interface Step {}

    private record Member(FieldNames name) implements Step {}

    private record Index(long position) implements Step {}

    private record Every() implements Step {}

    /// How a match is written: a string with no quotes, as JSON, or as JSON with its arrays dissolved.
    private enum Style {
        BARE,
        QUOTED,
        FLAT
    }

    private final Step[] steps;

    private JsonPath(List<Step> steps) {
        this.steps = steps.toArray(Step[]::new);
    }

    /// A path that is not valid matches nothing.
    static JsonPath parse(String text) {
        if (!text.startsWith("$")) {
            return INVALID;
        }
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text).region(1, text.length());
        int end = 1;
        for (; step.find(); end = step.end()) {
            String name = step.group(1) != null ? step.group(1) : step.group(2);
            steps.add(
                    name != null
                            ? new Member(new FieldNames(List.of(name), -1))
                            : step.group(3) != null ? new Index(Long.parseLong(step.group(3))) : new Every());
        }
        return end == text.length() ? new JsonPath(steps) : INVALID;
    }

    /// Appends what the path leads to, and tells whether there is any.
    boolean extract(JsonParser parser, Text json, TextWriter out) {
        int start = out.position();
        boolean found;
        try {
            Token token = parser.open(json);
            found = this != INVALID && token != null && follow(parser, token, 0, Style.BARE, out, start);
        } catch (JsonParser.Malformed _) {
            found = false;
        }
        if (!found) {
            out.rewind(start);
        }
        return found;
    }

    /// @param first where the first value of the array that is being written starts
    private boolean follow(JsonParser parser, Token token, int at, Style style, TextWriter out, int first) {
        if (at == steps.length) {
            if (style == Style.FLAT && token == Token.ARRAY) {
                return followEach(parser, at, style, out, first) > 0;
            } else if (style == Style.BARE) {
                JsonPrinting.copyAsText(parser, token, out, FIRST_ESCAPED);
            } else {
                JsonPrinting.copy(parser, token, separate(out, first), JsonPrinting.FEWEST_ESCAPES);
            }
            return true;
        }
        Step step = steps[at];
        boolean found = false;
        if (token == Token.OBJECT && step instanceof Member(FieldNames wanted)) {
            for (Token member; (member = parser.nextField()) != null; ) {
                if (member != Token.NULL && !found && parser.nameAmong(wanted) == 0) {
                    found = follow(parser, member, at + 1, style, out, first);
                } else {
                    parser.skip(member);
                }
            }
        } else if (token == Token.ARRAY && step instanceof Index(long wanted)) {
            long i = 0;
            for (Token member; (member = parser.nextElement()) != null; i++) {
                if (i == wanted) {
                    found = follow(parser, member, at + 1, isEvery(at + 1) ? Style.QUOTED : style, out, first);
                } else {
                    parser.skip(member);
                }
            }
        } else if (token == Token.ARRAY && step instanceof Every) {
            found = followEvery(parser, at, style, out, first);
        } else {
            parser.skip(token);
        }
        return found;
    }

    /// The matches form an array. The outermost `[*]` leaves out the brackets around a single one.
    private boolean followEvery(JsonParser parser, int at, Style style, TextWriter out, int first) {
        boolean twice = isEvery(at + 1);
        int before = out.position();
        int inside = separate(out, first).append('[').position();
        Style inner = twice || style == Style.FLAT ? Style.FLAT : Style.QUOTED;
        int matches = followEach(parser, at + (twice ? 2 : 1), inner, out, inside);
        if (twice || style == Style.QUOTED || matches > 1) {
            out.append(']');
        } else if (matches == 0) {
            out.rewind(before);
        } else {
            Text match = out.takeBack(inside);
            out.rewind(inside - 1).append(match);
        }
        return matches > 0;
    }

    private int followEach(JsonParser parser, int at, Style style, TextWriter out, int first) {
        int matches = 0;
        for (Token member; (member = parser.nextElement()) != null; ) {
            matches += follow(parser, member, at, style, out, first) ? 1 : 0;
        }
        return matches;
    }

    private boolean isEvery(int at) {
        return at < steps.length && steps[at] instanceof Every;
    }

    private static TextWriter separate(TextWriter out, int first) {
        return out.position() > first ? out.append(',') : out;
    }
}
