package dev.vonk.data.type;

public record ArrayType(DataType element, boolean containsNull) implements DataType {
    @Override
    public Layout layout() {
        return Layout.LIST;
    }

    @Override
    public String sql() {
        return "ARRAY<" + element.sql() + ">";
    }
}
