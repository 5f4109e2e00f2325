package dev.vonk.data.type;

public record StringType(Collation collation) implements DataType {
    public static final StringType STRING = new StringType(Collation.UTF8_BINARY);

    @Override
    public Layout layout() {
        return Layout.BYTES;
    }

    @Override
    public String sql() {
        return collation.isBinary() ? "STRING" : "STRING COLLATE " + collation.name();
    }

    @Override
    public String simpleName() {
        return collation.isBinary() ? "string" : "string collate " + collation.name();
    }
}
