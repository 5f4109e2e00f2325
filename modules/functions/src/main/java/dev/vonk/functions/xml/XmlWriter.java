package dev.vonk.functions.xml;

import dev.vonk.data.Values;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.document.Formats;
import dev.vonk.functions.document.Options;
import dev.vonk.functions.document.RecordWriter;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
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

    private record Member(String name, DataType type, Vector values, int row) {}

    private final StructType type;
    private final Formats formats;
    private final String rowTag;
    private final String attributePrefix;
    private final String valueTag;
    private final String itemTag;
    private final String indent;
    private final @Nullable String nullValue;
    private final boolean checksNames;

    public XmlWriter(StructType type, Options options, Mode mode) {
        if (Types.contains(type, SimpleType.VARIANT)) {
            throw VonkException.unsupported("writing a VARIANT as XML");
        }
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
        element(new Member(rowTag, type, values, row), 0, out);
        if (indent.isEmpty()) {
            out.append('\n');
        }
    }

    private void element(Member element, int depth, TextWriter out) {
        (depth > 0 ? newLine(depth, out) : out).append('<').append(checked(element.name()));
        List<Member> content = new ArrayList<>();
        for (Member member : members(element)) {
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
            boolean repeats = member.type() instanceof ArrayType
                    && !member.values().isNull(member.row())
                    && !(element.type() instanceof ArrayType);
            for (Member each : repeats ? elements(member, member.name()) : List.of(member)) {
                if (each.values().isNull(each.row()) && nullValue == null) {
                    continue;
                } else if (each.name().equals(valueTag)) {
                    hasText = true;
                    text(each, false, out);
                } else {
                    hasElements = true;
                    element(each, depth + 1, out);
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

    /// What stands inside an element. For a plain value, that is its text.
    private List<Member> members(Member element) {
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

    private static List<Member> elements(Member list, String name) {
        ListVector lists = (ListVector) Vectors.entries(list.values());
        int row = Vectors.entryOf(list.values(), list.row());
        List<Member> elements = new ArrayList<>();
        for (int i = 0; i < lists.lengths()[row]; i++) {
            elements.add(new Member(name, Values.elementType(list.type()), lists.elements(), lists.starts()[row] + i));
        }
        return elements;
    }

    private void text(Member member, boolean attribute, TextWriter out) {
        int start = out.position();
        if (member.values().isNull(member.row())) {
            out.append(Objects.requireNonNull(nullValue));
        } else {
            formats.print(
                    member.type(),
                    Vectors.entries(member.values()),
                    Vectors.entryOf(member.values(), member.row()),
                    out);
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
