package dev.vonk.data.type;

public record StringType(Collation collation) implements DataType {
    public static final StringType STRING = new StringType(Collation.UTF8_BINARY);

    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public String sql() {
        return "STRING";
    }
}
