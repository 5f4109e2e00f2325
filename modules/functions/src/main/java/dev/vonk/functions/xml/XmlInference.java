package dev.vonk.functions.xml;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Inference;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.xml.XmlParser.Element;
import dev.vonk.functions.xml.XmlParser.Member;
import dev.vonk.functions.xml.XmlParser.Node;
import dev.vonk.plan.expression.Mode;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;

/// Works out the struct that suits an XML record. An element that repeats is an array.
public final class XmlInference {
    private final XmlParser parser;
    private final Formats formats;
    private final Options options;
    private final Mode mode;

    public XmlInference(Options options, Mode mode) {
        parser = new XmlParser(options);
        formats = new Formats(options, mode);
        this.options = options;
        this.mode = mode;
    }

    /// With VOID where the record tells nothing: see [Inference#settleFields].
    public StructType typeOf(String record) {
        try {
            return structOf(parser.members(parser.parse(record)));
        } catch (XMLStreamException e) {
            if (!ParseMode.of(options, SimpleType.NULL).failsFast()) {
                return Inference.struct(Map.of(ParseMode.corruptName(options), StringType.STRING));
            }
            throw ParseMode.malformed(record, String.valueOf(e.getMessage()).replace('\n', ' '), "");
        }
    }

    public DataType merge(DataType left, DataType right) {
        return Inference.merge(left, right, this::mergeUnlike);
    }

    /// A single value is like an array of one, and bare text is like a struct that has text.
    private DataType mergeUnlike(DataType left, DataType right) {
        if (left instanceof ArrayType array) {
            return new ArrayType(merge(array.element(), right), true);
        } else if (right instanceof ArrayType || right instanceof StructType) {
            return mergeUnlike(right, left);
        } else if (left instanceof StructType struct && struct.names().contains(parser.valueTag())) {
            return merge(struct, Inference.struct(Map.of(parser.valueTag(), right)));
        }
        return StringType.STRING;
    }

    private StructType structOf(List<Member> members) {
        Map<String, DataType> fields = new HashMap<>();
        for (Member member : members) {
            fields.merge(
                    member.name(),
                    typeOf(member.value()),
                    (known, next) -> new ArrayType(
                            merge(known instanceof ArrayType array ? array.element() : known, next), true));
        }
        return Inference.struct(fields);
    }

    private DataType typeOf(Node node) {
        if (node instanceof Element element) {
            List<Member> members = parser.members(element);
            if (members.stream().anyMatch(member -> !member.name().equals(parser.valueTag()))) {
                return structOf(members);
            }
        }
        String text = parser.text(node);
        if (!options.flag("inferSchema", true)) {
            return StringType.STRING;
        } else if (text.isEmpty() || text.equals(options.get("nullValue"))) {
            return SimpleType.NULL;
        } else if (formats.reads(SimpleType.LONG, text)) {
            return SimpleType.LONG;
        } else if (options.flag("prefersDecimal", false) && text.matches("[+-]?\\d{1,60}(\\.\\d{0,60})?")) {
            return Inference.decimal(new BigDecimal(text));
        }
        // Java reads `1d` and `1f` as numbers.
        return text.matches(".*\\d[dfDF]") ? StringType.STRING : Inference.ofText(text, formats, options, mode);
    }
}
