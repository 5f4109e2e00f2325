package dev.vonk.functions.xml;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Guesser;
import dev.vonk.functions.document.Inference;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.xml.XmlParser.Element;
import dev.vonk.functions.xml.XmlParser.Member;
import dev.vonk.functions.xml.XmlParser.Node;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/// Works out the struct that suits XML records. An element that repeats is an array. Unless case matters, a name keeps
/// the spelling that it came with first.
public final class XmlInference implements Guesser {
    private static final Pattern DECIMAL = Pattern.compile("[+-]?\\d{1,60}(\\.\\d{0,60})?");

    private final XmlParser parser;
    private final Formats formats;
    private final List<DataType> guesses = new ArrayList<>(List.of(SimpleType.DOUBLE, SimpleType.BOOLEAN));
    private final @Nullable String nullValue;
    private final boolean infersTypes;
    private final boolean prefersDecimal;
    private final boolean caseSensitive;
    private StructType found = new StructType(List.of());

    public XmlInference(Options options, Mode mode, boolean caseSensitive) {
        parser = new XmlParser(options);
        formats = new Formats(options, mode);
        nullValue = options.get("nullValue");
        infersTypes = options.flag("inferSchema", true);
        prefersDecimal = options.flag("prefersDecimal", false);
        this.caseSensitive = caseSensitive;
        if (options.flag("preferDate", true)) {
            guesses.add(SimpleType.DATE);
        }
        guesses.addAll(List.of(mode.timestampType(), SimpleType.TIMESTAMP));
    }

    @Override
    public @Nullable String add(Text record) {
        try {
            found = merge(found, structOf(parser.parse(record.toString())));
            return null;
        } catch (XMLStreamException e) {
            return XmlParser.problem(e);
        }
    }

    @Override
    public StructType found() {
        return found;
    }

    @Override
    public StructType merge(StructType left, StructType right) {
        Map<String, DataType> fields = newFields();
        for (StructType struct : List.of(left, right)) {
            struct.fields().forEach(field -> fields.merge(field.name(), field.type(), this::wider));
        }
        return Inference.struct(fields);
    }

    @Override
    public StructType settle(StructType type) {
        return Inference.settleFields(type, false);
    }

    /// A single value is like an array of one, and bare text is like a struct that has text.
    private DataType wider(DataType left, DataType right) {
        if (left == SimpleType.NULL || right == SimpleType.NULL || left.equals(right)) {
            return left == SimpleType.NULL ? right : left;
        } else if (left instanceof ArrayType || right instanceof ArrayType) {
            return new ArrayType(wider(single(left), single(right)), true);
        } else if (left instanceof StructType one && right instanceof StructType other) {
            return merge(one, other);
        } else if (right instanceof StructType) {
            return wider(right, left);
        } else if (left instanceof StructType struct && struct.names().contains(parser.valueTag())) {
            return merge(struct, Inference.struct(Map.of(parser.valueTag(), right)));
        }
        return Inference.merge(left, right, (_, _) -> StringType.STRING);
    }

    private static DataType single(DataType type) {
        return type instanceof ArrayType array ? array.element() : type;
    }

    private Map<String, DataType> newFields() {
        return caseSensitive ? new HashMap<>() : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    }

    private StructType structOf(Element element) {
        Map<String, DataType> fields = newFields();
        for (Member member : parser.members(element)) {
            fields.merge(
                    member.name(),
                    typeOf(member.value()),
                    (known, next) -> new ArrayType(wider(single(known), next), true));
        }
        return Inference.struct(fields);
    }

    private DataType typeOf(Node node) {
        if (node instanceof Element element && !(parser.isText(element) && element.isLeaf())) {
            return structOf(element);
        } else if (!infersTypes) {
            return StringType.STRING;
        }
        String written = parser.text(node);
        Text text = Formats.textOf(written);
        if (written.isEmpty() || written.equals(nullValue)) {
            return SimpleType.NULL;
        } else if (!written.equals(written.trim())) {
            return StringType.STRING;
        } else if (formats.reads(SimpleType.LONG, text)) {
            return SimpleType.LONG;
        } else if (prefersDecimal && DECIMAL.matcher(written).matches()) {
            return Inference.decimal(written);
        }
        // Java reads `1d` and `1f` as numbers.
        boolean suffixed = "dfDF".indexOf(written.charAt(written.length() - 1)) >= 0;
        return guesses.stream()
                .filter(type -> !(suffixed && type == SimpleType.DOUBLE) && formats.reads(type, text))
                .findFirst()
                .orElse(StringType.STRING);
    }
}
