package dev.vonk.formats.jdbc;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Binds values to a statement's markers. No value ever becomes part of the SQL's text.
final class Parameters {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("yyyy-MM-dd G", Locale.US);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSSSSS'+00' G", Locale.US);

    private Parameters() {}

    /// @param value boxed as [dev.vonk.data.Values] describes, since a driver keeps an object for each anyway
    static void set(PreparedStatement statement, int at, DataType type, @Nullable Object value, Dialect dialect)
            throws SQLException {
        boolean postgres = dialect instanceof PostgresDialect;
        switch (value) {
            case null -> statement.setNull(at, nullType(type, postgres));
            case Boolean truth -> statement.setBoolean(at, truth);
            case Double number when type == SimpleType.FLOAT -> statement.setFloat(at, number.floatValue());
            case Double number -> statement.setDouble(at, number);
            case BigDecimal decimal -> statement.setBigDecimal(at, decimal);
            case Bytes bytes when type == SimpleType.BINARY -> statement.setBytes(at, bytes.array());
            case Bytes text -> statement.setString(at, text.toString());
            case Long number when type == SimpleType.LONG -> statement.setLong(at, number);
            case Long number when type.isIntegral() -> statement.setInt(at, number.intValue());
            case Long count -> statement.setObject(at, postgres ? modern(type, count) : classic(type, count));
            // PostgreSQL takes the array's type from the column.
            default -> statement.setObject(at, arrayText(type, value), Types.OTHER);
        }
    }

    private static Object modern(DataType type, long count) {
        return type == SimpleType.DATE
                ? LocalDate.ofEpochDay(count)
                : type == SimpleType.TIMESTAMP ? reading(count).atOffset(ZoneOffset.UTC) : reading(count);
    }

    /// As `java.sql` has it, which every driver takes. Old instants go by their clock reading, which both
    /// calendars share.
    private static Object classic(DataType type, long count) {
        if (type == SimpleType.DATE) {
            return Date.valueOf(LocalDate.ofEpochDay(count));
        } else if (type == SimpleType.TIMESTAMP_NTZ) {
            return Timestamp.valueOf(reading(count));
        }
        Instant instant = reading(count).toInstant(ZoneOffset.UTC);
        return count >= 0
                ? Timestamp.from(instant)
                : Timestamp.valueOf(LocalDateTime.ofInstant(instant, ZoneId.systemDefault()));
    }

    private static LocalDateTime reading(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, 1_000_000), Math.floorMod(micros, 1_000_000) * 1000, ZoneOffset.UTC);
    }

    private static String arrayText(DataType type, @Nullable Object value) {
        if (value == null) {
            return "NULL";
        } else if (type instanceof ArrayType array) {
            StringJoiner elements = new StringJoiner(",", "{", "}");
            ((List<?>) value).forEach(element -> elements.add(arrayText(array.element(), element)));
            return elements.toString();
        }
        String text = switch (type) {
            case SimpleType.BINARY -> "\\x" + HexFormat.of().formatHex(((Bytes) value).array());
            case SimpleType.FLOAT -> Float.toString(((Double) value).floatValue());
            case SimpleType.DATE -> DAY.format(LocalDate.ofEpochDay((Long) value));
            // A column with no zone ignores the offset.
            case SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ -> TIME.format(reading((Long) value));
            default -> value.toString();
        };
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static int nullType(DataType type, boolean postgres) {
        return switch (type) {
            case SimpleType.BOOLEAN -> Types.BOOLEAN;
            case SimpleType.BYTE, SimpleType.SHORT, SimpleType.INT -> Types.INTEGER;
            case SimpleType.LONG -> Types.BIGINT;
            case SimpleType.FLOAT -> Types.REAL;
            case SimpleType.DOUBLE -> Types.DOUBLE;
            case DecimalType _ -> Types.DECIMAL;
            case StringType _ -> postgres ? Types.OTHER : Types.VARCHAR;
            case SimpleType.BINARY -> Types.VARBINARY;
            case SimpleType.DATE -> Types.DATE;
            case SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ -> Types.TIMESTAMP;
            default -> Types.OTHER;
        };
    }
}
