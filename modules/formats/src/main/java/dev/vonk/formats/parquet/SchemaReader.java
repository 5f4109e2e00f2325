package dev.vonk.formats.parquet;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// Turns a footer's flat list of schema elements into [Node]s.
final class SchemaReader {
    private static final int DEEPEST = 200;

    private final Iterator<SchemaElement> elements;
    private final List<Node.Leaf> leaves = new ArrayList<>();
    private final List<Node> columns;

    SchemaReader(List<SchemaElement> schema) {
        elements = schema.iterator();
        columns = members(next(), 0, 0, 0);
        Damage.check(!elements.hasNext(), "the schema has stray elements");
    }

    List<Node> columns() {
        return columns;
    }

    List<Node.Leaf> leaves() {
        return leaves;
    }

    private SchemaElement next() {
        Damage.check(elements.hasNext(), "the schema ends early");
        return elements.next();
    }

    private List<Node> members(SchemaElement group, int definition, int repetition, int depth) {
        Damage.check(depth < DEEPEST, "the schema is nested more than " + DEEPEST + " deep");
        List<Node> members = new ArrayList<>();
        for (int i = 0; i < group.num_children; i++) {
            members.add(field(next(), definition, repetition, depth + 1));
        }
        return List.copyOf(members);
    }

    /// A repeated field is a list of itself, even with no annotation.
    private Node field(SchemaElement element, int definition, int repetition, int depth) {
        if (element.repetition_type == FieldRepetitionType.REPEATED) {
            return new Node.Repeated(
                    element.name,
                    Node.idOf(element),
                    definition,
                    false,
                    value(element, definition + 1, repetition + 1, depth));
        }
        boolean optional = element.repetition_type == FieldRepetitionType.OPTIONAL;
        return value(element, optional ? definition + 1 : definition, repetition, depth);
    }

    private Node value(SchemaElement element, int definition, int repetition, int depth) {
        if (element.type != null && element.num_children == 0) {
            Damage.check(
                    element.type != Type.FIXED_LEN_BYTE_ARRAY || element.type_length > 0, "a column has no length");
            leaves.add(new Node.Leaf(element.name, definition, repetition, leaves.size(), element));
            return leaves.getLast();
        }
        List<Node> members = members(element, definition, repetition, depth);
        LogicalType logical = Objects.requireNonNullElseGet(element.logicalType, LogicalType::new);
        if (members.isEmpty()) {
            return new Node.Unreadable(element.name, Node.idOf(element), definition, "empty Parquet groups");
        }
        boolean list = logical.isSetLIST() || element.converted_type == ConvertedType.LIST;
        // Old writers put MAP_KEY_VALUE on the map itself, and newer ones on its repeated entries.
        boolean map = logical.isSetMAP()
                || element.converted_type == ConvertedType.MAP
                || element.converted_type == ConvertedType.MAP_KEY_VALUE
                        && element.repetition_type != FieldRepetitionType.REPEATED;
        if (!list && !map) {
            return new Node.Struct(element.name, Node.idOf(element), definition, members, logical.isSetVARIANT());
        }
        if (members.size() == 1
                && members.getFirst() instanceof Node.Repeated repeated
                && repeated.definition() == definition) {
            if (list) {
                return new Node.Repeated(
                        element.name,
                        Node.idOf(element),
                        definition,
                        false,
                        listElement(element.name, repeated.element()));
            }
            if (repeated.element() instanceof Node.Struct entry
                    && entry.members().size() == 2) {
                return new Node.Repeated(element.name, Node.idOf(element), definition, true, entry);
            }
        }
        return new Node.Unreadable(
                element.name,
                Node.idOf(element),
                definition,
                "a Parquet " + (list ? "LIST" : "MAP") + " of this layout");
    }

    /// The standard layout wraps the element in a repeated group. Avro's and Thrift's old writers repeat the
    /// element itself, and can be told only by the names that they give it.
    private static Node listElement(String listName, Node repeated) {
        return repeated instanceof Node.Struct(String name, Integer _, int _, List<Node> members, boolean _)
                        && members.size() == 1
                        && !name.equals("array")
                        && !name.equals(listName + "_tuple")
                ? members.getFirst()
                : repeated;
    }
}
