package dev.vonk.functions.json;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.document.Documents;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.json.JsonParser.Token;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.plan.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Functions that look into JSON text with no schema. For text that is not JSON they give null.
final class JsonLookups {
    private JsonLookups() {}

    record Parsing(JsonParser parser) {
        static Parsing of(Site site) {
            return new Parsing(new JsonParser(JsonSyntax.LENIENT));
        }
    }

    static final class Paths {
        private final LastRead<JsonPath> last;
        private final JsonParser parser = new JsonParser(JsonSyntax.LENIENT);

        Paths(Site site) {
            last = new LastRead<>(site, 1, JsonPath::parse);
        }
    }

    @Scalar(
            names = "get_json_object",
            types = "any, any",
            about = "The part of a JSON text that a path such as `$.a[0]` or `$.a[*].b` leads to.",
            example = "get_json_object('{\"a\": [7, 8]}', '$.a[1]') => 8")
    static Expression bindGet(Binding call) {
        return call.with(Documents.text(call, 0), Documents.text(call, 1)).declared();
    }

    @Scalar(names = "get_json_object", types = "string, string -> string", nulls = Nulls.STRICT_AND_MORE)
    static void get(Row row, Paths paths, TextWriter out, Text json, Text path) {
        if (!paths.last.of(path).extract(paths.parser, json, out)) {
            row.returnNull();
        }
    }

    @Scalar(
            names = "json_array_length",
            types = "any",
            about = "The number of elements of a JSON array.",
            example = "json_array_length('[1, [2, 3]]') => 2")
    static Expression bindLength(Binding call) {
        return call.with(Documents.text(call, 0)).declared();
    }

    @Scalar(names = "json_array_length", types = "string -> int", nulls = Nulls.STRICT_AND_MORE)
    static int length(Row row, Parsing parsing, Text json) {
        JsonParser parser = parsing.parser;
        try {
            if (parser.open(json) != Token.ARRAY) {
                return row.returnNull();
            }
            int length = 0;
            for (Token token; (token = parser.nextElement()) != null; length++) {
                parser.skip(token);
            }
            return length;
        } catch (JsonParser.Malformed _) {
            return row.returnNull();
        }
    }

    @Scalar(
            names = "json_object_keys",
            types = "any",
            about = "The keys of a JSON object.",
            example = "json_object_keys('{\"a\": 1, \"b\": {\"c\": 2}}') => [a, b]")
    static Expression bindKeys(Binding call) {
        return call.with(Documents.text(call, 0)).declared(new ArrayType(StringType.STRING, true));
    }

    @Scalar(names = "json_object_keys", types = "string -> array", nulls = Nulls.STRICT_AND_MORE)
    static Kernel keys(Site site) {
        JsonParser parser = new JsonParser(JsonSyntax.LENIENT);
        return (arguments, count, scratch) -> {
            Texts documents = new Texts(arguments.getFirst());
            Sink out = new Sink(site.type(), count, scratch);
            for (int row = 0; row < count; row++) {
                readKeys(parser, documents.at(row), out, row);
            }
            return out.build();
        };
    }

    private static void readKeys(JsonParser parser, Text json, Sink out, int row) {
        try {
            if (parser.open(json) == Token.OBJECT) {
                out.beginList(row);
                for (Token token; (token = parser.nextField()) != null; ) {
                    out.elements().setBytes(out.addElement(row), parser.name());
                    parser.skip(token);
                }
            }
        } catch (JsonParser.Malformed _) {
            out.setNull(row);
        }
    }

    @Scalar(
            names = "json_tuple",
            types = "any, any, any... -> rows",
            about = "One row with a column for each of the named members of a JSON object.",
            example = "json_tuple('{\"a\": 7}', 'a') => 7")
    static Expression bindTuple(Binding call) {
        if (!call.arguments().stream().allMatch(argument -> argument.type() instanceof StringType)) {
            throw call.mismatch("NON_STRING_TYPE", "all arguments must be strings");
        }
        List<Field> columns = new ArrayList<>();
        for (int i = 1; i < call.count(); i++) {
            columns.add(new Field("c" + (i - 1), StringType.STRING, true));
        }
        return new Binding("json_members", call.arguments(), call.mode())
                .declared(new ArrayType(new StructType(columns), false));
    }

    @Scalar(names = "json_members", types = "string, string... -> array", nulls = Nulls.NEVER, internal = true)
    static Kernel members(Site site) {
        List<LastRead<String>> readers = new ArrayList<>();
        for (int i = 1; i < site.call().arguments().size(); i++) {
            readers.add(new LastRead<>(site, i, name -> name));
        }
        JsonParser parser = new JsonParser(JsonSyntax.LENIENT);
        return (arguments, count, scratch) -> {
            List<Texts> texts = arguments.stream().map(Texts::new).toList();
            @Nullable String[] names = new String[readers.size()];
            Sink out = new Sink(site.type(), count, scratch);
            for (int row = 0; row < count; row++) {
                for (int i = 0; i < names.length; i++) {
                    names[i] = arguments.get(i + 1).isNull(row)
                            ? null
                            : readers.get(i).of(texts.get(i + 1).at(row));
                }
                out.beginList(row);
                int tuple = out.addElement(row);
                out.elements().beginStruct(tuple);
                if (!arguments.getFirst().isNull(row)) {
                    readMembers(parser, texts.getFirst().at(row), names, out.elements(), tuple);
                }
            }
            return out.build();
        };
    }

    private static void readMembers(JsonParser parser, Text json, @Nullable String[] names, Sink out, int row) {
        try {
            if (parser.open(json) != Token.OBJECT) {
                return;
            }
            for (Token token; (token = parser.nextField()) != null; ) {
                String name = parser.name().toString();
                boolean present = token != Token.NULL;
                Text value = null;
                for (int i = 0; present && i < names.length; i++) {
                    if (name.equals(names[i])) {
                        TextWriter text = out.member(i).beginBytes(row);
                        int start = text.position();
                        if (value == null) {
                            JsonPrinting.copyAsText(parser, token, text, JsonPath.FIRST_ESCAPED);
                        } else {
                            text.append(value);
                        }
                        value = text.since(start);
                        out.member(i).endBytes(row);
                    }
                }
                if (value == null) {
                    parser.skip(token);
                }
            }
        } catch (JsonParser.Malformed _) {
            out.beginStruct(row);
        }
    }
}
