package dev.vonk.formats.jdbc;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.formats.jdbc.RemoteColumn.Likeness;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAccessor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

record PostgresDialect() implements Dialect {
    static final String PROTOCOL = "jdbc:postgresql";

    /// What Spark reads `-infinity` and `infinity` as.
    private static final LocalDateTime EARLIEST = LocalDateTime.of(1, 1, 3, 0, 0);

    private static final LocalDateTime LATEST = LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_000_000);

    @Override
    public Map<String, String> defaultProperties() {
        return Map.of("reWriteBatchedInserts", "true", "ApplicationName", "Vonk");
    }

    @Override
    public RemoteColumn column(Connection connection, ResultSetMetaData columns, int position, SimpleType timestamps)
            throws SQLException {
        String name = columns.getColumnLabel(position);
        boolean isArray = columns.getColumnType(position) == Types.ARRAY;
        String typeName = columns.getColumnTypeName(position).substring(isArray ? 1 : 0);
        DataType type = switch (typeName) {
            case "bool" -> SimpleType.BOOLEAN;
            case "bit" -> columns.getPrecision(position) == 1 ? SimpleType.BOOLEAN : SimpleType.BINARY;
            case "int2", "smallserial" -> SimpleType.SHORT;
            case "int4", "serial" -> SimpleType.INT;
            case "int8", "bigserial" -> SimpleType.LONG;
            case "oid" -> isArray ? SimpleType.LONG : new DecimalType(20, 0);
            case "float4" -> SimpleType.FLOAT;
            case "float8" -> SimpleType.DOUBLE;
            // The driver leaves a negative scale in eleven bits.
            case "numeric" ->
                GenericDialect.decimal(columns.getPrecision(position), columns.getScale(position) << 21 >> 21);
            case "bytea" -> SimpleType.BINARY;
            case "date" -> SimpleType.DATE;
            case "timestamp", "time" -> timestamps;
            case "timestamptz", "timetz" -> SimpleType.TIMESTAMP;
            default -> StringType.STRING;
        };
        Likeness likeness = isArray ? Likeness.NULLS : likeness(connection, columns, position, type);
        for (int depth = isArray ? dimensions(connection, columns.getTableName(position), name) : 0;
                depth > 0;
                depth--) {
            type = new ArrayType(type, true);
        }
        return new RemoteColumn(name, Dialect.quote(name, connection), typeName, type, likeness);
    }

    private static Likeness likeness(Connection connection, ResultSetMetaData columns, int position, DataType type)
            throws SQLException {
        return switch (columns.getColumnTypeName(position)) {
            case "bool",
                    "int2",
                    "int4",
                    "int8",
                    "smallserial",
                    "serial",
                    "bigserial",
                    "float4",
                    "float8",
                    "date",
                    "timestamptz" -> Likeness.EXACT;
            case "numeric" -> GenericDialect.isKeptWhole(columns, position) ? Likeness.EXACT : Likeness.NULLS;
            // The server and Java choose differently where summer time makes a clock reading ambiguous.
            case "timestamp" ->
                type == SimpleType.TIMESTAMP_NTZ
                                || ZoneId.systemDefault().normalized().equals(ZoneOffset.UTC)
                        ? Likeness.EXACT
                        : Likeness.NULLS;
            case "text", "varchar" -> storesUtf8(connection) ? Likeness.UNDER_C_COLLATION : Likeness.NULLS;
            default -> columns.getColumnType(position) == Types.STRUCT ? Likeness.NONE : Likeness.NULLS;
        };
    }

    /// The server told the driver when they connected.
    private static boolean storesUtf8(Connection connection) {
        try {
            return "UTF8"
                    .equals(connection
                            .getClass()
                            .getMethod("getParameterStatus", String.class)
                            .invoke(connection, "server_encoding"));
        } catch (ReflectiveOperationException _) {
            return false;
        }
    }

    /// As the column was declared. A column that a query computes counts as having one.
    private static int dimensions(Connection connection, String table, String column) throws SQLException {
        try (PreparedStatement query =
                connection.prepareStatement("SELECT attndims FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid"
                        + " WHERE relname = ? AND attname = ? ORDER BY pg_table_is_visible(attrelid) DESC")) {
            query.setString(1, table);
            query.setString(2, column);
            try (ResultSet found = query.executeQuery()) {
                return found.next() ? Math.max(1, found.getInt(1)) : 1;
            }
        }
    }

    @Override
    public @Nullable String typeName(DeclaredType type) {
        return switch (type.type()) {
            case SimpleType.BINARY -> "BYTEA";
            case SimpleType.TIMESTAMP -> "TIMESTAMP WITH TIME ZONE";
            case ArrayType _ -> {
                String element = typeName(type.member(0));
                yield element == null ? null : element + "[]";
            }
            default -> new GenericDialect().typeName(type);
        };
    }

    @Override
    public boolean givesUtf8(String typeName) {
        return typeName.equals("text") || typeName.equals("varchar") || typeName.equals("bpchar");
    }

    @Override
    public @Nullable TemporalAccessor temporal(ResultSet row, int position, String typeName, DataType wanted)
            throws SQLException {
        TemporalAccessor value = switch (typeName) {
            case "date" -> row.getObject(position, LocalDate.class);
            case "timestamp" -> row.getObject(position, LocalDateTime.class);
            case "timestamptz" -> row.getObject(position, OffsetDateTime.class);
            default -> new GenericDialect().temporal(row, position, typeName, wanted);
        };
        boolean earliest =
                LocalDate.MIN.equals(value) || LocalDateTime.MIN.equals(value) || OffsetDateTime.MIN.equals(value);
        boolean latest =
                LocalDate.MAX.equals(value) || LocalDateTime.MAX.equals(value) || OffsetDateTime.MAX.equals(value);
        return earliest ? EARLIEST : latest ? LATEST : value;
    }

    @Override
    public boolean isMissingTable(SQLException failure) {
        return "42P01".equals(failure.getSQLState());
    }
}
