package dev.vonk.data.type;

/// The text of `df.printSchema`.
public final class SchemaTree {
    private final StringBuilder text = new StringBuilder("root\n");
    private final int deepest;

    private SchemaTree(int deepest) {
        this.deepest = deepest;
    }

    /// A `levels` below 1 means all.
    public static String print(StructType schema, int levels) {
        SchemaTree tree = new SchemaTree(levels > 0 ? levels : Integer.MAX_VALUE);
        tree.addMembers(schema, 0);
        return tree.text.toString();
    }

    private void addMembers(DataType type, int depth) {
        if (depth == deepest) {
            return;
        }
        switch (type) {
            case StructType struct -> {
                for (Field field : struct.fields()) {
                    add(escaped(field.name()), field.type(), " (nullable = " + field.nullable() + ")", depth);
                }
            }
            case ArrayType array ->
                add("element", array.element(), " (containsNull = " + array.containsNull() + ")", depth);
            case MapType map -> {
                add("key", map.key(), "", depth);
                add("value", map.value(), " (valueContainsNull = " + map.valueContainsNull() + ")", depth);
            }
            default -> {}
        }
    }

    private void add(String name, DataType type, String remark, int depth) {
        text.append(" |").repeat("    |", depth).append("-- ").append(name).append(": ");
        text.append(typeName(type)).append(remark).append('\n');
        addMembers(type, depth + 1);
    }

    private static String typeName(DataType type) {
        return switch (type) {
            case StructType _ -> "struct";
            case ArrayType _ -> "array";
            case MapType _ -> "map";
            // In JSON, any other type is this name in quotes.
            default -> TypeJson.print(type).replace("\"", "");
        };
    }

    private static String escaped(String name) {
        return name.replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t")
                .replace("\f", "\\f")
                .replace("\b", "\\b")
                .replace("\u000B", "\\v")
                .replace("\u0007", "\\a");
    }
}
