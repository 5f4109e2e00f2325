package dev.vonk.functions.json;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.document.Documents;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;

/// Between JSON text and typed values.
final class JsonConversions {
    private JsonConversions() {}

    @Scalar(
            names = "from_json",
            types = {"any, any", "any, any, any"},
            about =
                    "Parses JSON text as the struct, array, map or variant that a schema describes. A map of options may follow.",
            example = "from_json('{\"a\": 1, \"b\": \"x\"}', 'a INT, b STRING') => {1, x}")
    static Expression bindFrom(Binding call) {
        requireDocument(call, call.type(1));
        if (!Documents.hasTextKeys(call.type(1))) {
            throw call.mismatch("INVALID_JSON_MAP_KEY_TYPE", "the keys of a map must be strings");
        }
        return Documents.bindReading(call, JsonConversions::from);
    }

    @Scalar(names = "from_json", types = "string, const map -> any", nulls = Nulls.STRICT_AND_MORE, readsMode = true)
    static Kernel from(Site site) {
        return Documents.reading(
                site,
                mode -> new JsonReader(site.type(), mode.corruptField(), Documents.options(site), site.mode(), false));
    }

    @Scalar(
            names = "to_json",
            types = {"any", "any, any"},
            about = "A struct, array, map or variant as JSON text. A map of options may follow.",
            example = "to_json(named_struct('a', array(1, 2))) => {\"a\":[1,2]}")
    static Expression bindTo(Binding call) {
        if (call.type(0) == SimpleType.NULL) {
            return new Literal(StringType.STRING, null);
        }
        requireDocument(call, call.type(0));
        return Documents.bindWriting(call, JsonConversions::to);
    }

    @Scalar(names = "to_json", types = "any, const map -> string", nulls = Nulls.STRICT_AND_MORE, readsMode = true)
    static Kernel to(Site site) {
        return Documents.writing(new JsonWriter(site.type(0), Documents.options(site), site.mode()));
    }

    @Scalar(
            names = "schema_of_json",
            types = {"any", "any, any"},
            about = "The schema that suits a constant JSON text. A map of options may follow.",
            example = "schema_of_json('{\"a\": [1]}') => STRUCT<a: ARRAY<BIGINT>>")
    static Expression bindSchema(Binding call) {
        return Documents.bindInference(
                call, (json, options) -> new JsonInference(options, call.mode()).schemaOf(Formats.textOf(json)));
    }

    private static void requireDocument(Binding call, DataType type) {
        if (!Types.isNested(type) && type != SimpleType.VARIANT) {
            throw call.mismatch("INVALID_JSON_SCHEMA", "a document is a struct, an array, a map or a variant");
        }
    }
}
