package dev.vonk.data.type;

import java.util.List;

public record MapType(DataType key, DataType value, boolean valueContainsNull) implements DataType {
    /// The type of one entry: a vector holds a map as a list of these.
    public StructType entry() {
        return new StructType(List.of(new Field("key", key, false), new Field("value", value, valueContainsNull)));
    }

    @Override
    public Layout layout() {
        return Layout.LIST;
    }

    @Override
    public String sql() {
        return "MAP<" + key.sql() + ", " + value.sql() + ">";
    }
}
