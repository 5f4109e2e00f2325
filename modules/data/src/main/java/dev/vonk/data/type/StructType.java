package dev.vonk.data.type;

import static java.util.stream.Collectors.joining;

import java.util.List;

/// A struct, and also the schema of a table or a result.
public record StructType(List<Field> fields) implements DataType {
    public StructType {
        fields = List.copyOf(fields);
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public List<DataType> types() {
        return fields.stream().map(Field::type).toList();
    }

    @Override
    public Layout layout() {
        return Layout.STRUCT;
    }

    @Override
    public String sql() {
        return fields.stream()
                .map(field -> field.name() + ": " + field.type().sql() + (field.nullable() ? "" : " NOT NULL"))
                .collect(joining(", ", "STRUCT<", ">"));
    }
}
