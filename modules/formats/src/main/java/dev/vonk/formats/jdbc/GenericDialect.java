package dev.vonk.formats.jdbc;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.formats.jdbc.RemoteColumn.Likeness;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.temporal.TemporalAccessor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Any database, as far as JDBC and standard SQL describe it.
record GenericDialect() implements Dialect {
    @Override
    public Map<String, String> defaultProperties() {
        return Map.of();
    }

    @Override
    public RemoteColumn column(Connection connection, ResultSetMetaData columns, int position, SimpleType timestamps)
            throws SQLException {
        String name = columns.getColumnLabel(position);
        int kind = columns.getColumnType(position);
        DataType type = switch (kind) {
            case Types.BIT, Types.BOOLEAN -> SimpleType.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT -> SimpleType.INT;
            case Types.INTEGER -> columns.isSigned(position) ? SimpleType.INT : SimpleType.LONG;
            case Types.BIGINT -> columns.isSigned(position) ? SimpleType.LONG : new DecimalType(20, 0);
            case Types.FLOAT -> SimpleType.FLOAT;
            case Types.REAL, Types.DOUBLE -> SimpleType.DOUBLE;
            case Types.DECIMAL, Types.NUMERIC -> decimal(columns.getPrecision(position), columns.getScale(position));
            case Types.CHAR,
                    Types.VARCHAR,
                    Types.LONGVARCHAR,
                    Types.CLOB,
                    Types.NCHAR,
                    Types.NVARCHAR,
                    Types.LONGNVARCHAR,
                    Types.NCLOB,
                    Types.SQLXML,
                    Types.ROWID,
                    Types.REF,
                    Types.STRUCT -> StringType.STRING;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> SimpleType.BINARY;
            case Types.DATE -> SimpleType.DATE;
            case Types.TIME, Types.TIMESTAMP -> timestamps;
            case Types.TIMESTAMP_WITH_TIMEZONE -> SimpleType.TIMESTAMP;
            case Types.NULL -> SimpleType.NULL;
            default ->
                throw VonkException.analysis(
                        "UNRECOGNIZED_SQL_TYPE",
                        "The column `" + name + "` is a " + columns.getColumnTypeName(position)
                                + ", for which Spark has no type. Cast it in the option query.");
        };
        Likeness likeness = switch (kind) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Likeness.EXACT;
            case Types.DECIMAL, Types.NUMERIC -> isKeptWhole(columns, position) ? Likeness.EXACT : Likeness.NULLS;
            case Types.VARCHAR, Types.NVARCHAR -> Likeness.LOOSE_EQUALITY;
            // MySQL takes a date of zeros for null, and a struct is null if all its members are.
            case Types.DATE, Types.TIMESTAMP, Types.STRUCT -> Likeness.NONE;
            default -> Likeness.NULLS;
        };
        return new RemoteColumn(
                name, Dialect.quote(name, connection), columns.getColumnTypeName(position), type, likeness);
    }

    /// Past 38 digits, those after the point give way.
    static DecimalType decimal(int precision, int scale) {
        if (precision <= 0) {
            return new DecimalType(DecimalType.MAX_PRECISION, 18);
        }
        int digits = Math.max(precision - Math.min(0, scale), scale);
        int excess = Math.max(0, digits - DecimalType.MAX_PRECISION);
        return new DecimalType(digits - excess, Math.max(0, scale - excess));
    }

    static boolean isKeptWhole(ResultSetMetaData columns, int position) throws SQLException {
        int precision = columns.getPrecision(position);
        int scale = columns.getScale(position);
        return precision > 0 && precision <= DecimalType.MAX_PRECISION && scale >= 0 && scale <= precision;
    }

    @Override
    public @Nullable String typeName(DeclaredType type) {
        return switch (type.type()) {
            case SimpleType.BOOLEAN -> "BOOLEAN";
            case SimpleType.BYTE, SimpleType.SHORT -> "SMALLINT";
            case SimpleType.INT -> "INTEGER";
            case SimpleType.LONG -> "BIGINT";
            case SimpleType.FLOAT -> "REAL";
            case SimpleType.DOUBLE -> "DOUBLE PRECISION";
            case DecimalType decimal -> decimal.sql();
            case StringType _ -> type.lengths().isEmpty() ? "TEXT" : type.sql();
            case SimpleType.BINARY -> "BLOB";
            case SimpleType.DATE -> "DATE";
            case SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ -> "TIMESTAMP";
            default -> null;
        };
    }

    @Override
    public boolean givesUtf8(String typeName) {
        return false;
    }

    @Override
    public @Nullable TemporalAccessor temporal(ResultSet row, int position, String typeName, DataType wanted)
            throws SQLException {
        if (wanted == SimpleType.DATE) {
            Date day = row.getDate(position);
            return day == null ? null : day.toLocalDate();
        }
        Timestamp time = row.getTimestamp(position);
        if (time != null
                && wanted == SimpleType.TIMESTAMP
                && (typeName.equalsIgnoreCase("time") || typeName.equals("timetz"))) {
            // Spark reads a time of day as a java.sql.Time, which ends at milliseconds.
            return Instant.ofEpochMilli(time.getTime());
        }
        // A clock reading loses nothing to the hybrid calendar, and an instant nothing to summer time.
        return time == null
                ? null
                : wanted == SimpleType.TIMESTAMP && time.getTime() >= 0 ? time.toInstant() : time.toLocalDateTime();
    }

    /// Databases agree on no code for this.
    @Override
    public boolean isMissingTable(SQLException failure) {
        return true;
    }
}
