package dev.vonk.data.type;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// As much of JSON as [TypeJson] needs, in a module that may use no library.
public final class JsonText {
    private static final Pattern WORD = Pattern.compile("true|false|null|NaN|-?Infinity|-?[0-9][0-9.eE+-]*");
    private static final int DEEPEST = 1000;

    private final String text;
    private int at;

    private JsonText(String text) {
        this.text = text;
    }

    /// A `Map`, `List`, `String` or `Boolean`. Numbers and nulls, which no type has a use for, become bare
    /// objects.
    static Object parse(String text) {
        JsonText json = new JsonText(text);
        Object value = json.value(0);
        if (!text.substring(json.at).isBlank()) {
            throw json.expected("the end");
        }
        return value;
    }

    /// A number or `null`, as it was written.
    private record Word(String text) {}

    /// The reverse of [#parse].
    static String print(Object value) {
        return switch (value) {
            case String string -> quote(string);
            case Word(String word) -> word;
            case List<?> elements -> elements.stream().map(JsonText::print).collect(joining(",", "[", "]"));
            case Map<?, ?> members ->
                members.entrySet().stream()
                        .map(member -> print(member.getKey()) + ":" + print(member.getValue()))
                        .collect(joining(",", "{", "}"));
            default -> value.toString();
        };
    }

    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ') {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return quoted.append('"').toString();
    }

    private Object value(int depth) {
        if (depth > DEEPEST) {
            throw expected("less nesting");
        }
        if (accept('"')) {
            return restOfString();
        }
        if (accept('[')) {
            List<Object> elements = new ArrayList<>();
            items(']', () -> elements.add(value(depth + 1)));
            return elements;
        }
        if (accept('{')) {
            Map<String, Object> members = new LinkedHashMap<>();
            items('}', () -> {
                expect('"');
                String name = restOfString();
                expect(':');
                members.put(name, value(depth + 1));
            });
            return members;
        }
        Matcher word = WORD.matcher(text).region(at, text.length());
        if (!word.lookingAt()) {
            throw expected("a value");
        }
        at = word.end();
        return switch (word.group()) {
            case "true" -> true;
            case "false" -> false;
            default -> new Word(word.group());
        };
    }

    private void items(char closer, Runnable item) {
        if (!accept(closer)) {
            do {
                item.run();
            } while (accept(','));
            expect(closer);
        }
    }

    private String restOfString() {
        StringBuilder string = new StringBuilder();
        for (char c = next(); c != '"'; c = next()) {
            string.append(c == '\\' ? escaped() : c);
        }
        return string.toString();
    }

    private char escaped() {
        char letter = next();
        if (letter == 'u') {
            return (char) HexFormat.fromHexDigits(new String(new char[] {next(), next(), next(), next()}));
        }
        int known = "\"\\/bfnrt".indexOf(letter);
        if (known < 0) {
            throw expected("an escape");
        }
        return "\"\\/\b\f\n\r\t".charAt(known);
    }

    private char next() {
        if (at == text.length()) {
            throw expected("a closing quote");
        }
        return text.charAt(at++);
    }

    private boolean accept(char wanted) {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        boolean found = at < text.length() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(char wanted) {
        if (!accept(wanted)) {
            throw expected("'" + wanted + "'");
        }
    }

    private IllegalArgumentException expected(String what) {
        return new IllegalArgumentException("expected " + what + " at character " + (at + 1));
    }
}
