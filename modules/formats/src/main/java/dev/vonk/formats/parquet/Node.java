package dev.vonk.formats.parquet;

import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// A column of a file or a part of one, with the many ways to spell a list or a map reduced to one.
public sealed interface Node {
    String name();

    /// The field id that the writer gave it, if any.
    @Nullable
    Integer id();

    /// The least definition level at which this is not null.
    int definition();

    /// @param index the place of its chunk in each row group
    /// @param repetition how many lists enclose it
    record Leaf(String name, int definition, int repetition, int index, SchemaElement element) implements Node {
        @Override
        public @Nullable Integer id() {
            return idOf(element);
        }

        public Type physical() {
            return Objects.requireNonNull(element.type);
        }

        /// The bytes that a PLAIN value takes, for the types whose values all take the same number.
        public int width() {
            return switch (physical()) {
                case INT32, FLOAT -> Integer.BYTES;
                case INT64, DOUBLE -> Long.BYTES;
                case INT96 -> Int96.BYTES;
                case FIXED_LEN_BYTE_ARRAY -> element.type_length;
                case BOOLEAN, BYTE_ARRAY -> throw new Damage("the encoding does not fit the type " + element.type);
            };
        }
    }

    /// @param variant whether the group is annotated as a VARIANT
    record Struct(String name, @Nullable Integer id, int definition, List<Node> members, boolean variant)
            implements Node {}

    /// A list, or a map as a list of two-member structs. It has elements from the level `definition + 1` on.
    record Repeated(String name, @Nullable Integer id, int definition, boolean map, Node element) implements Node {}

    /// A group that cannot be read, which matters only to a query that asks for it.
    record Unreadable(String name, @Nullable Integer id, int definition, String feature) implements Node {}

    static @Nullable Integer idOf(SchemaElement element) {
        return element.isSetField_id() ? element.field_id : null;
    }

    /// The one of `nodes` that has the field id `id`, if any.
    static @Nullable Node find(List<Node> nodes, int id) {
        List<Node> found =
                nodes.stream().filter(node -> Objects.equals(node.id(), id)).toList();
        if (found.size() > 1) {
            throw new Damage(
                    "both `" + found.get(0).name() + "` and `" + found.get(1).name() + "` have the field id " + id);
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    /// The one of `nodes` that `name` means, if any.
    static @Nullable Node find(List<Node> nodes, String name, boolean caseSensitive) {
        Node found = null;
        for (Node node : nodes) {
            if (caseSensitive ? node.name().equals(name) : node.name().equalsIgnoreCase(name)) {
                if (found != null) {
                    throw new Damage("both `" + found.name() + "` and `" + node.name() + "` match the name `" + name
                            + "`; if they differ in case, set spark.sql.caseSensitive");
                }
                found = node;
            }
        }
        return found;
    }
}
