package dev.vonk.functions.xml;

import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.document.Documents;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Inference;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.plan.expression.Expression;
import java.util.Map;

/// Between XML records and structs.
final class XmlConversions {
    private XmlConversions() {}

    @Scalar(
            names = "from_xml",
            types = {"any, any", "any, any, any"},
            about = "Parses an XML element as the struct that a schema describes. A map of options may follow.",
            example = "from_xml('<p id=\"7\"><a>x</a></p>', '_id INT, a STRING') => {7, x}")
    static Expression bindFrom(Binding call) {
        if (!(call.type(1) instanceof StructType) && call.type(1) != SimpleType.VARIANT) {
            throw call.mismatch("INVALID_XML_SCHEMA", "a record is a struct or a variant");
        } else if (!Documents.hasTextKeys(call.type(1))) {
            throw call.mismatch("INVALID_XML_MAP_KEY_TYPE", "the keys of a map must be strings");
        }
        return Documents.bindReading(call, XmlConversions::from);
    }

    @Scalar(names = "from_xml", types = "string, const map -> any", nulls = Nulls.STRICT_AND_MORE, readsMode = true)
    static Kernel from(Site site) {
        return Documents.reading(
                site, mode -> new XmlReader(mode.corruptField(), Documents.options(site), site.mode()));
    }

    @Scalar(
            names = "to_xml",
            types = {"any", "any, any"},
            about = "A struct as an XML element. A map of options may follow.",
            example = "to_xml(named_struct('_id', 7)) => <ROW id=\"7\"/>")
    static Expression bindTo(Binding call) {
        if (!(call.type(0) instanceof StructType) && call.type(0) != SimpleType.VARIANT) {
            throw call.unexpectedType(0, "a struct");
        }
        return Documents.bindWriting(call, XmlConversions::to);
    }

    @Scalar(
            names = "to_xml",
            types = "any, const map -> string",
            nulls = Nulls.STRICT_AND_MORE,
            fails = Fails.IN_ANY_MODE,
            readsMode = true)
    static Kernel to(Site site) {
        return Documents.writing(new XmlWriter(site.type(0), 0, Documents.options(site), site.mode()));
    }

    @Scalar(
            names = "schema_of_xml",
            types = {"any", "any, any"},
            about = "The schema that suits a constant XML element. A map of options may follow.",
            example = "schema_of_xml('<p><a>1</a><a>2</a></p>') => STRUCT<a: ARRAY<BIGINT>>")
    static Expression bindSchema(Binding call) {
        return Documents.bindInference(call, (record, options) -> {
            XmlInference inference = new XmlInference(options, call.mode(), false);
            String problem = inference.add(Formats.textOf(record));
            if (problem == null) {
                return inference.settle(inference.found());
            } else if (ParseMode.of(options, SimpleType.NULL).failsFast()) {
                throw ParseMode.malformed(record, problem, "");
            }
            return Inference.struct(Map.of(ParseMode.corruptName(options), StringType.STRING));
        });
    }
}
