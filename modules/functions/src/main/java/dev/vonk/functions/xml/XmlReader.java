package dev.vonk.functions.xml;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.ParseMode;
import dev.vonk.functions.document.RecordReader;
import dev.vonk.functions.document.RecordReader.Outcome;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.document.ValueParser;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.type.Types;
import dev.vonk.functions.variant.VariantTexts;
import dev.vonk.functions.xml.XmlParser.Element;
import dev.vonk.functions.xml.XmlParser.Member;
import dev.vonk.functions.xml.XmlParser.Node;
import dev.vonk.plan.expression.Mode;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/// Reads XML records as structs. Reading stops at the first value that does not suit its type, and keeps the outermost
/// fields that came before it.
public final class XmlReader implements RecordReader {
    private final XmlParser parser;
    private final Formats formats;
    private final int skippedField;
    private final @Nullable String nullValue;
    private final Map<DataType, ValueParser> leaves = new HashMap<>();
    private final NumberFormat numbers = NumberFormat.getInstance(Locale.US);
    private final String wildcard;
    private final boolean singleVariant;
    private final XmlVariants variants;
    private String problem = "";

    /// @param skippedField a field of the outermost struct that is not to be read, or -1
    public XmlReader(int skippedField, Options options, Mode mode) {
        parser = new XmlParser(options);
        formats = new Formats(options.withDefault("dateFormat", Formats.DATE_PATTERN), mode);
        this.skippedField = skippedField;
        nullValue = options.get("nullValue");
        wildcard = wildcard(options);
        singleVariant = options.singleVariant() != null;
        variants = new XmlVariants(parser, new VariantTexts(formats, mode), nullValue);
    }

    /// The field that gets the elements that no other field is for.
    public static String wildcard(Options options) {
        return options.get("wildcardColName", "xs_any");
    }

    @Override
    public Outcome read(Text record, Sink out, int row) {
        try {
            Element element = parser.parse(record.toString());
            if (!(out.type() instanceof StructType type)) {
                variants.read(element, out, row);
            } else if (singleVariant) {
                out.beginStruct(row);
                int field = ParseMode.firstField(type, skippedField);
                if (field >= 0) {
                    variants.read(element, out.member(field), row);
                }
            } else if (!readStruct(element, skippedField, out, row)) {
                return Outcome.PARTIAL;
            }
            return Outcome.WHOLE;
        } catch (XMLStreamException e) {
            problem = XmlParser.problem(e);
            return Outcome.FAILED;
        }
    }

    @Override
    public String problem() {
        return problem;
    }

    private boolean readStruct(Element element, int skipped, Sink out, int row) {
        out.beginStruct(row);
        for (Member member : parser.members(element)) {
            int position = position((StructType) out.type(), member.name());
            if (position < 0 && member.value() instanceof Element) {
                position = position((StructType) out.type(), wildcard);
            }
            if (position >= 0 && position != skipped && !read(member.value(), out.member(position), row)) {
                out.member(position).setNull(row);
                return false;
            }
        }
        return true;
    }

    /// Each occurrence of an element adds to an array, and replaces any other value.
    private boolean read(Node node, Sink out, int row) {
        if (out.type() instanceof ArrayType) {
            if (out.isNull(row)) {
                out.beginList(row);
            }
            return read(node, out.elements(), out.addElement(row));
        } else if (out.type() == SimpleType.VARIANT) {
            variants.read(node, out, row);
            return true;
        } else if (!Types.isNested(out.type())) {
            return readLeaf(node, out, row);
        }
        if (!(node instanceof Element element)) {
            return reject(out);
        } else if (out.type() instanceof StructType) {
            return readStruct(element, -1, out, row);
        }
        out.beginList(row);
        for (Member member : parser.members(element)) {
            if (!read(member.value(), out.elements().member(1), out.addEntry(row, Formats.textOf(member.name())))) {
                return false;
            }
        }
        return true;
    }

    private boolean readLeaf(Node node, Sink out, int row) {
        DataType type = out.type();
        String text = parser.text(node);
        out.setNull(row);
        if (!(type instanceof StringType) && node instanceof Element element && !element.isLeaf()) {
            return reject(out);
        } else if (text.equals(nullValue) || (text.isEmpty() && !(type instanceof StringType))) {
            return true;
        } else if (type == SimpleType.BOOLEAN && (text.equals("1") || text.equals("0"))) {
            text = String.valueOf(text.equals("1"));
        }
        if (leaves.computeIfAbsent(type, formats::parser).parse(Formats.textOf(text), out, row)) {
            return true;
        }
        // Spark settles for the number that the text starts with.
        Number start = type.isFloating() ? numbers.parse(text, new ParsePosition(0)) : null;
        if (start != null) {
            out.setDouble(row, type == SimpleType.FLOAT ? start.floatValue() : start.doubleValue());
        }
        return start != null || reject(out);
    }

    private boolean reject(Sink out) {
        problem = "a value is no " + out.type().sql();
        return false;
    }

    /// The field of just that name, or else one that differs in case.
    private static int position(StructType type, String name) {
        int found = -1;
        for (int i = 0; i < type.fields().size(); i++) {
            String candidate = type.fields().get(i).name();
            if (candidate.equals(name)) {
                return i;
            }
            found = found < 0 && candidate.equalsIgnoreCase(name) ? i : found;
        }
        return found;
    }
}
