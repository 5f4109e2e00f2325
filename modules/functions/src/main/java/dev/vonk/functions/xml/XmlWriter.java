package dev.vonk.functions.xml;

import dev.vonk.data.Bytes;
import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.RecordWriter;
import dev.vonk.functions.json.JsonParser;
import dev.vonk.functions.json.JsonParser.Token;
import dev.vonk.functions.json.JsonSyntax;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
import dev.vonk.functions.variant.VariantJson;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Prints structs as XML elements. A field or a key with the attribute prefix is an attribute, the one called as the
/// value tag is the element's text, and an array is its element over and over.
public final class XmlWriter implements RecordWriter {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_:][\\p{L}\\p{N}\\p{M}_:.\\u00B7-]*");

    /// @param json whether it is a part of a variant, held as a string of JSON
    private record Member(String name, DataType type, Vector values, int row, boolean json) {
        Member(String name, DataType type, Vector values, int row) {
            this(name, type, values, row, false);
        }

        static Member ofText(String name, Text text, boolean json) {
            return new Member(
                    name,
                    StringType.STRING,
                    ConstantVector.of(StringType.STRING, new Bytes(text.toArray()), 1),
                    0,
                    json);
        }

        Text text() {
            return new Texts(values).at(row);
        }

        boolean isArray() {
            return !values.isNull(row) && (json ? text().at(0) == '[' : type instanceof ArrayType);
        }
    }

    private final DataType type;
    private final int rowDepth;
    private final Formats formats;
    private final String rowTag;
    private final String attributePrefix;
    private final String valueTag;
    private final String itemTag;
    private final String indent;
    private final @Nullable String nullValue;
    private final boolean checksNames;

    /// @param type a struct or a variant
    /// @param rowDepth the number of elements around a record. If there are any, it starts a line of its own.
    public XmlWriter(DataType type, int rowDepth, Options options, Mode mode) {
        this.rowDepth = rowDepth;
        this.type = type;
        formats = new Formats(options, mode);
        rowTag = options.get("rowTag", "ROW");
        attributePrefix = options.get("attributePrefix", "_");
        valueTag = options.get("valueTag", "_VALUE");
        itemTag = options.get("arrayElementName", "item");
        indent = options.get("indent", "    ");
        nullValue = options.get("nullValue");
        checksNames = options.flag("validateName", true);
    }

    @Override
    public void write(Vector values, int row, TextWriter out) {
        if (indent.isEmpty() && rowDepth > 0) {
            out.append('\n');
        }
        element(opened(new Member(rowTag, type, values, row)), rowDepth, out);
        if (indent.isEmpty() && rowDepth == 0) {
            out.append('\n');
        }
    }

    private void element(Member element, int depth, TextWriter out) {
        (depth > 0 ? newLine(depth, out) : out).append('<').append(checked(element.name()));
        List<Member> content = new ArrayList<>();
        for (Member each : members(element)) {
            Member member = opened(each);
            if (member.values().isNull(member.row()) && nullValue == null) {
                continue;
            } else if (member.name().equals(valueTag)
                    || attributePrefix.isEmpty()
                    || !member.name().startsWith(attributePrefix)) {
                content.add(member);
            } else {
                out.append(' ')
                        .append(checked(member.name().substring(attributePrefix.length())))
                        .append("=\"");
                text(member, true, out);
                out.append('"');
            }
        }
        int inside = out.append('>').position();
        boolean hasText = false;
        boolean hasElements = false;
        for (Member member : content) {
            boolean repeats = member.isArray() && !element.isArray();
            for (Member each : repeats ? elements(member, member.name()) : List.of(member)) {
                if (each.values().isNull(each.row()) && nullValue == null) {
                    continue;
                } else if (each.name().equals(valueTag)) {
                    hasText = true;
                    text(each, false, out);
                } else {
                    hasElements = true;
                    element(opened(each), depth + 1, out);
                }
            }
        }
        if (hasText || hasElements) {
            (hasElements ? newLine(depth, out) : out)
                    .append("</")
                    .append(element.name())
                    .append('>');
        } else {
            out.rewind(inside - 1).append("/>");
        }
    }

    /// A variant as JSON, and any other member as it is.
    private Member opened(Member member) {
        if (member.type() != SimpleType.VARIANT || member.values().isNull(member.row())) {
            return member;
        }
        TextWriter json = new TextWriter(0, new Scratch());
        new VariantJson(formats.zone()).print(member.text(), json);
        return Member.ofText(member.name(), json.since(0), true);
    }

    /// The fields of an object, the elements of an array under the name `item`, or the text of any other value.
    private List<Member> parts(Member json, String item) {
        JsonParser parser = new JsonParser(JsonSyntax.STRICT);
        Token token = Objects.requireNonNull(parser.open(json.text()));
        List<Member> parts = new ArrayList<>();
        if (token == Token.OBJECT || token == Token.ARRAY) {
            for (Token part; (part = token == Token.OBJECT ? parser.nextField() : parser.nextElement()) != null; ) {
                parts.add(Member.ofText(
                        token == Token.OBJECT ? parser.name().toString() : item, parser.source(part), true));
            }
        } else if (token != Token.NULL) {
            parts.add(Member.ofText(valueTag, token == Token.STRING ? parser.string() : parser.source(token), false));
        } else if (nullValue != null) {
            parts.add(Member.ofText(valueTag, Formats.textOf(nullValue), false));
        }
        return parts;
    }

    /// What stands inside an element. For a plain value, that is its text.
    private List<Member> members(Member element) {
        if (element.json()) {
            return parts(element, itemTag);
        }
        FlatVector values = Vectors.entries(element.values());
        int row = Vectors.entryOf(element.values(), element.row());
        if (values.isNull(row) || !Types.isNested(element.type())) {
            return List.of(new Member(valueTag, element.type(), values, row));
        } else if (element.type() instanceof ArrayType) {
            return elements(element, itemTag);
        }
        List<Member> members = new ArrayList<>();
        if (element.type() instanceof StructType(List<Field> fields)) {
            for (Field field : fields) {
                members.add(new Member(
                        field.name(),
                        field.type(),
                        ((StructVector) values).fields().get(members.size()),
                        row));
            }
            return members;
        }
        for (Member entry : elements(element, "")) {
            List<Member> halves = members(entry);
            Member key = halves.getFirst();
            Member value = halves.getLast();
            members.add(new Member(
                    String.valueOf(Values.get(key.type(), key.values(), key.row())),
                    value.type(),
                    value.values(),
                    value.row()));
        }
        return members;
    }

    private List<Member> elements(Member list, String name) {
        if (list.json()) {
            return parts(list, name);
        }
        ListVector lists = (ListVector) Vectors.entries(list.values());
        int row = Vectors.entryOf(list.values(), list.row());
        List<Member> elements = new ArrayList<>();
        for (int i = 0; i < lists.lengths()[row]; i++) {
            elements.add(new Member(name, Values.elementType(list.type()), lists.elements(), lists.starts()[row] + i));
        }
        return elements;
    }

    private void text(Member member, boolean attribute, TextWriter out) {
        if (member.json()) {
            parts(member, itemTag).forEach(part -> text(part, attribute, out));
            return;
        }
        int start = out.position();
        if (member.values().isNull(member.row())) {
            out.append(Objects.requireNonNull(nullValue));
        } else {
            formats.printer(member.type())
                    .print(Vectors.entries(member.values()), Vectors.entryOf(member.values(), member.row()), out);
        }
        Text text = out.takeBack(start);
        for (int i = 0; i < text.length(); i++) {
            char character = (char) (text.at(i) & 0xFF);
            if (character == '&' || character == '<') {
                out.append(character == '&' ? "&amp;" : "&lt;");
            } else if (attribute ? character == '"' : character == '>' && (i == 0 || text.at(i - 1) == ']')) {
                out.append(attribute ? "&quot;" : "&gt;");
            } else if (character < ' ' && (attribute || (character != '\n' && character != '\t'))) {
                out.append("&#x").append(Integer.toHexString(character)).append(';');
            } else {
                out.append(character);
            }
        }
    }

    private String checked(String name) {
        if (checksNames && !NAME.matcher(name).matches()) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "INVALID_PARAMETER_VALUE",
                    "'" + name + "' cannot be the name of an XML element or attribute.");
        }
        return name;
    }

    private TextWriter newLine(int depth, TextWriter out) {
        return indent.isEmpty() ? out : out.append('\n').append(indent.repeat(depth));
    }
}
