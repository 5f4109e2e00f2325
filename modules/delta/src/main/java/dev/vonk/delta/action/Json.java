package dev.vonk.delta.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.JsonText;
import dev.vonk.functions.json.JsonParser;
import dev.vonk.functions.json.JsonParser.Token;
import dev.vonk.functions.json.JsonSyntax;
import dev.vonk.functions.row.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A JSON object. A member is a `Json`, a `List`, a `String`, a `Long`, a `BigDecimal`, a `Boolean` or null. What is
/// malformed, or missing where it is required, is an `IllegalArgumentException`.
public record Json(Map<String, @Nullable Object> members) {
    public Json() {
        this(new LinkedHashMap<>());
    }

    public static Json parse(String text) {
        List<Json> objects = parseLines(text.getBytes(UTF_8));
        if (objects.size() != 1) {
            throw new IllegalArgumentException("expected one JSON object");
        }
        return objects.getFirst();
    }

    public static List<Json> parseLines(byte[] text) {
        JsonParser parser = new JsonParser(JsonSyntax.WITH_NON_NUMBERS);
        try {
            List<Json> objects = new ArrayList<>();
            for (Token token = parser.open(new Text(text)); token != null; token = parser.nextDocument()) {
                if (!(read(parser, token) instanceof Json object)) {
                    throw new IllegalArgumentException("expected a JSON object");
                }
                objects.add(object);
            }
            return objects;
        } catch (JsonParser.Malformed e) {
            throw new IllegalArgumentException("it is not valid JSON: " + e.problem(), e);
        }
    }

    /// Sets a member, or removes it if `value` is null. A `Map` becomes an object.
    public Json set(String name, @Nullable Object value) {
        if (value == null) {
            members.remove(name);
        } else if (value instanceof Map<?, ?> map) {
            Json object = new Json();
            map.forEach((key, member) -> object.members.put(String.valueOf(key), member));
            members.put(name, object);
        } else {
            members.put(name, value);
        }
        return this;
    }

    public @Nullable Object get(String name) {
        return members.get(name);
    }

    public @Nullable String optionalText(String name) {
        return members.get(name) instanceof String text ? text : null;
    }

    public String text(String name) {
        return required(name, optionalText(name));
    }

    public @Nullable Long optionalNumber(String name) {
        return members.get(name) instanceof Number number ? number.longValue() : null;
    }

    public long number(String name) {
        return required(name, optionalNumber(name));
    }

    public long number(String name, long fallback) {
        return members.get(name) instanceof Number number ? number.longValue() : fallback;
    }

    public boolean flag(String name) {
        return members.get(name) instanceof Boolean truth && truth;
    }

    /// An empty object, if there is no such member.
    public Json object(String name) {
        return members.get(name) instanceof Json object ? object : new Json();
    }

    public List<?> list(String name) {
        return members.get(name) instanceof List<?> list ? list : List.of();
    }

    public List<String> texts(String name) {
        return list(name).stream().map(String::valueOf).toList();
    }

    /// The members that are not null, each as a text.
    public Map<String, String> asTexts() {
        if (members.isEmpty()) {
            return Map.of();
        }
        Map<String, String> texts = new LinkedHashMap<>();
        members.forEach((name, value) -> {
            if (value != null) {
                texts.put(name, value instanceof String text ? text : print(value));
            }
        });
        return texts;
    }

    @Override
    public String toString() {
        return print(this);
    }

    public static String print(@Nullable Object value) {
        StringBuilder text = new StringBuilder();
        print(value, text);
        return text.toString();
    }

    private static void print(@Nullable Object value, StringBuilder text) {
        switch (value) {
            case Json object -> print(object.members, text);
            case Map<?, ?> map -> {
                int start = text.append('{').length();
                map.forEach((name, member) -> {
                    text.append(text.length() > start ? "," : "").append(JsonText.quote(String.valueOf(name)));
                    print(member, text.append(':'));
                });
                text.append('}');
            }
            case Collection<?> list -> {
                int start = text.append('[').length();
                list.forEach(element -> print(element, text.append(text.length() > start ? "," : "")));
                text.append(']');
            }
            case String string -> text.append(JsonText.quote(string));
            case BigDecimal number ->
                text.append(
                        number.scale() >= 0 && number.scale() <= DecimalType.MAX_PRECISION
                                ? number.toPlainString()
                                : number);
            case null, default -> text.append(value);
        }
    }

    private static @Nullable Object read(JsonParser parser, Token token) {
        return switch (token) {
            case OBJECT -> {
                Json object = new Json();
                for (Token member; (member = parser.nextField()) != null; ) {
                    object.members.put(parser.name().toString(), read(parser, member));
                }
                yield object;
            }
            case ARRAY -> {
                List<@Nullable Object> list = new ArrayList<>();
                for (Token element; (element = parser.nextElement()) != null; ) {
                    list.add(read(parser, element));
                }
                yield list;
            }
            case STRING -> parser.string().toString();
            case INTEGER, FRACTION ->
                parser.isLong(token)
                        ? (Object) parser.longValue()
                        : new BigDecimal(parser.number().toString());
            case NON_NUMBER -> parser.number().toString();
            case TRUE -> true;
            case FALSE -> false;
            case NULL -> null;
        };
    }

    private static <T> T required(String name, @Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException("'" + name + "' is missing or of the wrong kind");
        }
        return value;
    }
}
