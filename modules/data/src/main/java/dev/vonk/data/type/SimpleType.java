package dev.vonk.data.type;

/// The types that have no parameters.
public enum SimpleType implements DataType {
    NULL("VOID"),
    BOOLEAN("BOOLEAN"),
    BYTE("TINYINT"),
    SHORT("SMALLINT"),
    INT("INT"),
    LONG("BIGINT"),
    FLOAT("FLOAT"),
    DOUBLE("DOUBLE"),
    /// Days since 1970-01-01.
    DATE("DATE"),
    /// Microseconds since 1970-01-01T00:00Z.
    TIMESTAMP("TIMESTAMP"),
    /// Microseconds since 1970-01-01T00:00 on a clock with no zone.
    TIMESTAMP_NTZ("TIMESTAMP_NTZ"),
    /// Months, days and microseconds: see [dev.vonk.data.CalendarInterval].
    CALENDAR_INTERVAL("INTERVAL"),
    BINARY("BINARY"),
    /// A value that carries its own type: see [dev.vonk.data.Variants].
    VARIANT("VARIANT");

    private final String sql;

    SimpleType(String sql) {
        this.sql = sql;
    }

    @Override
    public Layout layout() {
        return this == CALENDAR_INTERVAL
                ? Layout.INT128
                : this == BINARY || this == VARIANT ? Layout.BYTES : Layout.LONG;
    }

    @Override
    public String sql() {
        return sql;
    }
}
