package dev.vonk.functions.avro;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.document.Documents;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Expression;

/// Between Avro messages and values.
final class AvroConversions {
    private AvroConversions() {}

    @Scalar(
            names = "from_avro",
            types = {"any, any", "any, any, any"},
            about = "Decodes a binary value by an Avro schema. A map of options may follow.",
            example = "from_avro(x'54', '\"int\"', map()) => 42")
    static Expression bindFrom(Binding call) {
        if (call.type(0) != SimpleType.BINARY && call.type(0) != SimpleType.NULL) {
            throw call.unexpectedType(0, "BINARY");
        }
        String schema = schema(call, 1);
        Binding given = withoutBlank(call, 2);
        Options options = Documents.options(given, 2);
        return Documents.checked(
                call.with(call.argument(0), Documents.optionsLiteral(given, 2), Constants.string(schema))
                        .declared(
                                AvroMessages.type(schema, options),
                                AvroMessages.failsFast(options) ? Fails.IN_ANY_MODE : Fails.NEVER),
                AvroConversions::from);
    }

    @Scalar(
            names = "from_avro",
            types = "binary, const map, const string -> any",
            nulls = Nulls.STRICT_AND_MORE,
            readsMode = true)
    static Kernel from(Site site) {
        return AvroMessages.reading(site, site.constant(2).toString(), Documents.options(site));
    }

    @Scalar(
            names = "to_avro",
            types = {"any", "any, any"},
            about = "Encodes a value as an Avro message, by the schema that follows or else by its type.",
            example = "hex(to_avro(42)) => 54")
    static Expression bindTo(Binding call) {
        String schema = withoutBlank(call, 1).count() > 1
                ? schema(call, 1)
                : AvroMessages.schemaOf(call.type(0), call.argument(0).nullable());
        return Documents.checked(
                call.with(call.argument(0), Constants.string(schema)).declared(), AvroConversions::to);
    }

    @Scalar(names = "to_avro", types = "any, const string -> binary", fails = Fails.IN_ANY_MODE)
    static Kernel to(Site site) {
        return AvroMessages.writing(site, site.constant(1).toString());
    }

    @Scalar(
            names = "schema_of_avro",
            types = {"any", "any, any"},
            about = "The type that an Avro schema is read as. A map of options may follow.",
            example = "schema_of_avro('[\"null\", \"long\"]', map()) => BIGINT")
    static Expression bindSchema(Binding call) {
        DataType type = AvroMessages.type(schema(call, 0), Documents.options(withoutBlank(call, 1), 1));
        return Constants.string(type.sql());
    }

    private static String schema(Binding call, int position) {
        Object text = call.type(position) instanceof StringType && Constants.isFoldable(call.argument(position))
                ? Constants.fold(call.argument(position)).value()
                : null;
        if (text == null) {
            throw call.mismatch("TYPE_CHECK_FAILURE_WITH_HINT", "the Avro schema must be a constant string of JSON");
        }
        return text.toString();
    }

    /// A NULL or an empty `map()` may stand for the argument at `position`, which is optional.
    private static Binding withoutBlank(Binding call, int position) {
        return call.count() > position
                        && (call.type(position) == SimpleType.NULL
                                || (call.type(position) instanceof MapType map && map.key() == SimpleType.NULL))
                ? call.with(call.arguments().subList(0, position))
                : call;
    }
}
