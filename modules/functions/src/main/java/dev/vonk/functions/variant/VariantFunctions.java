package dev.vonk.functions.variant;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.cast.CastRules;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.document.Documents;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.json.JsonParser;
import dev.vonk.functions.json.JsonSyntax;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.row.LastRead;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.Text;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Functions that make variants from JSON text, and that look into them.
final class VariantFunctions {
    private static final ArrayType EXPLODED = new ArrayType(
            new StructType(List.of(
                    new Field("pos", SimpleType.INT, false),
                    new Field("key", StringType.STRING, true),
                    new Field("value", SimpleType.VARIANT, false))),
            false);

    private VariantFunctions() {}

    @Scalar(
            names = {"parse_json", "try_parse_json"},
            types = "any",
            about = "JSON text as a variant. For text that is not JSON, `try_parse_json` gives NULL.",
            example = "parse_json('{\"b\": 1, \"a\": 0.50}') => {\"a\":0.5,\"b\":1}")
    static Expression bindParse(Binding call) {
        return call.with(Documents.text(call, 0)).declared();
    }

    @Scalar(
            names = {"parse_json", "try_parse_json"},
            types = "string -> variant",
            fails = Fails.IN_ANY_MODE)
    static Kernel parse(Site site) {
        VariantBuilder builder = new VariantBuilder();
        return (arguments, count, scratch) -> {
            Texts documents = new Texts(arguments.getFirst());
            Sink out = new Sink(SimpleType.VARIANT, count, scratch);
            for (int row = 0; row < count; row++) {
                String problem = read(documents.at(row), builder.clear());
                if (problem == null) {
                    builder.finish(out, row);
                } else if (!site.tries()) {
                    throw ParseMode.malformed(
                            documents.at(row).toString(), problem, " try_parse_json gives NULL instead.");
                }
            }
            return out.build();
        };
    }

    /// Returns what is wrong with the text, if anything.
    private static @Nullable String read(Text json, VariantBuilder out) {
        JsonParser parser = new JsonParser(JsonSyntax.STRICT);
        try {
            JsonParser.Token token = parser.open(json);
            return token == null
                    ? "it is blank"
                    : VariantJson.read(parser, token, out) ? null : "an object has the same key twice";
        } catch (JsonParser.Malformed e) {
            return e.problem();
        }
    }

    /// The type comes as a NULL of that type: see [Documents].
    @Scalar(
            names = {"variant_get", "try_variant_get"},
            types = {"variant, any", "variant, any, any"},
            about =
                    "The part of a variant that a path such as `$.a[0]` leads to, cast to a type if one is given. Where that cast fails, `try_variant_get` gives NULL.",
            example = "variant_get(parse_json('{\"a\": [7]}'), '$.a[0]', 'int') => 7")
    static Expression bindGet(Binding call) {
        DataType type = call.count() > 2 ? CastRules.withNullableMembers(call.type(2)) : SimpleType.VARIANT;
        if (!VariantCasts.holds(type, true)) {
            throw call.mismatch("CAST_WITHOUT_SUGGESTION", "a variant cannot be cast to " + type.sql());
        }
        Expression path = Constants.tryFold(Documents.text(call, 1));
        if (path instanceof Literal(var _, Bytes text)) {
            var _ = VariantPath.parse(text.toString());
        }
        boolean safe = path instanceof Literal && (type == SimpleType.VARIANT || type instanceof StringType);
        return new Binding(
                        call.name().startsWith("try_") ? "variant_part_or_null" : "variant_part",
                        List.of(call.argument(0), path),
                        call.mode())
                .declared(type, safe ? Fails.NEVER : Fails.IN_ANY_MODE);
    }

    /// Neither name starts with `try_`, as a bad path fails under both.
    @Scalar(
            names = {"variant_part", "variant_part_or_null"},
            types = "variant, string -> any",
            nulls = Nulls.STRICT_AND_MORE,
            readsMode = true,
            internal = true)
    static Kernel get(Site site) {
        VariantReader reader = new VariantReader();
        VariantDecoder decoder = new VariantDecoder(
                reader, site.call().function().endsWith("_or_null"), site.mode().timeZone());
        LastRead<VariantPath> last = new LastRead<>(site, 1, VariantPath::parse);
        return (arguments, count, scratch) -> {
            Texts variants = new Texts(arguments.getFirst());
            Texts paths = new Texts(arguments.getLast());
            Sink out = new Sink(site.type(), count, scratch);
            for (int row = 0; row < count; row++) {
                int found = last.of(paths.at(row)).follow(reader, reader.open(variants.at(row)));
                if (found >= 0) {
                    decoder.decode(found, out, row);
                }
            }
            return out.build();
        };
    }

    @Scalar(
            names = "is_variant_null",
            types = "variant -> boolean",
            nulls = Nulls.NEVER,
            about = "Whether a variant holds JSON's null. For SQL's NULL it is false.",
            example = "is_variant_null(parse_json('null')) => true")
    static boolean holdsNull(Row row, Text variant) {
        VariantReader reader = new VariantReader();
        return !row.isNull(0) && reader.kind(reader.open(variant)) == VariantReader.Kind.NULL;
    }

    @Scalar(
            names = {"variant_explode", "variant_explode_outer"},
            types = "variant -> rows",
            about =
                    "A row with the position, the key and the value of each member of an object or array. `variant_explode_outer` gives a row of NULLs where there is none.",
            example = "(SELECT value FROM variant_explode(parse_json('[7]'))) => 7")
    static Expression bindExplode(Binding call) {
        return new Binding("variant_members", call.arguments(), call.mode()).declared(EXPLODED);
    }

    @Scalar(names = "variant_members", types = "variant -> array", internal = true)
    static Kernel members(Site site) {
        VariantReader reader = new VariantReader();
        VariantDecoder decoder = new VariantDecoder(reader, false, site.mode().timeZone());
        return (arguments, count, scratch) -> {
            Texts variants = new Texts(arguments.getFirst());
            Sink out = new Sink(EXPLODED, count, scratch);
            Sink members = out.elements();
            for (int row = 0; row < count; row++) {
                out.beginList(row);
                int root = reader.open(variants.at(row));
                boolean object = reader.kind(root) == VariantReader.Kind.OBJECT;
                int size = object || reader.kind(root) == VariantReader.Kind.ARRAY ? reader.size(root) : 0;
                for (int i = 0; i < size; i++) {
                    int member = out.addElement(row);
                    members.beginStruct(member);
                    members.member(0).setLong(member, i);
                    if (object) {
                        members.member(1).setBytes(member, reader.key(root, i));
                    }
                    decoder.decode(reader.child(root, i), members.member(2), member);
                }
            }
            return out.build();
        };
    }
}
