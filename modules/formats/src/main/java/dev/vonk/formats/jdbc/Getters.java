package dev.vonk.formats.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.row.Int128;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/// Moves the values of a result set into vectors.
final class Getters {
    private Getters() {}

    /// Sets a row that is still null.
    interface Getter {
        void get(ResultSet source, int position, Sink out, int row) throws SQLException;
    }

    private interface Word {
        long get(ResultSet source, int position) throws SQLException;
    }

    static Getter of(RemoteColumn column, Dialect dialect) {
        return of(column.type(), column, dialect);
    }

    private static Getter of(DataType type, RemoteColumn column, Dialect dialect) {
        return switch (type) {
            case SimpleType.NULL -> (_, _, _, _) -> {};
            case SimpleType.BOOLEAN -> word((source, at) -> source.getBoolean(at) ? 1 : 0);
            case SimpleType.BYTE -> word(ResultSet::getByte);
            case SimpleType.SHORT -> word(ResultSet::getShort);
            case SimpleType.INT -> word(ResultSet::getInt);
            case SimpleType.LONG -> word(ResultSet::getLong);
            case SimpleType.FLOAT -> word((source, at) -> Double.doubleToRawLongBits(source.getFloat(at)));
            case SimpleType.DOUBLE -> word((source, at) -> Double.doubleToRawLongBits(source.getDouble(at)));
            case DecimalType decimal -> decimal(decimal, column);
            case SimpleType.BINARY -> (source, at, out, row) -> setBytes(source.getBytes(at), out, row);
            case StringType _ ->
                dialect.givesUtf8(column.typeName())
                        ? of(SimpleType.BINARY, column, dialect)
                        : (source, at, out, row) -> {
                            String text = source.getString(at);
                            setBytes(text == null ? null : text.getBytes(UTF_8), out, row);
                        };
            case SimpleType.DATE, SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ ->
                (source, at, out, row) -> {
                    TemporalAccessor value = dialect.temporal(source, at, column.typeName(), type);
                    if (value != null) {
                        out.setLong(row, count(value, type));
                    }
                };
            case ArrayType array -> array(array, column, dialect);
            default ->
                throw VonkException.analysis(
                        "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                        "JDBC cannot read `" + column.name() + "` as " + type.sql() + ".");
        };
    }

    private static Getter word(Word word) {
        return (source, at, out, row) -> {
            long value = word.get(source, at);
            if (!source.wasNull()) {
                out.setLong(row, value);
            }
        };
    }

    private static void setBytes(byte @Nullable [] value, Sink out, int row) {
        if (value != null) {
            out.beginBytes(row).append(value);
            out.endBytes(row);
        }
    }

    private static Getter decimal(DecimalType type, RemoteColumn column) {
        Int128 words = new Int128();
        return (source, at, out, row) -> {
            BigDecimal value = source.getBigDecimal(at);
            if (value == null) {
                return;
            } else if (!words.setDecimal(value.setScale(type.scale(), RoundingMode.HALF_UP), type.precision())) {
                throw VonkException.arithmetic(
                        "NUMERIC_VALUE_OUT_OF_RANGE.WITHOUT_SUGGESTION",
                        value + " in the column `" + column.name() + "` does not fit " + type.sql()
                                + ". Choose another type with the option customSchema.");
            }
            out.setWords(row, words);
        };
    }

    private static Getter array(ArrayType type, RemoteColumn column, Dialect dialect) {
        Getter element = of(type.element(), column, dialect);
        return (source, at, out, row) -> {
            Array array = source.getArray(at);
            if (array == null) {
                return;
            }
            out.beginList(row);
            // Its first column is the index.
            try (ResultSet elements = array.getResultSet()) {
                while (elements.next()) {
                    if (elements.isFirst()
                            && (elements.getMetaData().getColumnType(2) == Types.ARRAY)
                                    != (type.element() instanceof ArrayType)) {
                        throw VonkException.execution(
                                "COLUMN_ARRAY_ELEMENT_TYPE_MISMATCH",
                                "A value of `" + column.name() + "` has other dimensions than "
                                        + column.type().sql() + ". Choose the type with the option customSchema.",
                                null);
                    }
                    element.get(elements, 2, out.elements(), out.addElement(row));
                }
            }
        };
    }

    /// As in Spark, a clock reading that becomes a TIMESTAMP is one in the JVM's zone, and not in the session's.
    private static long count(TemporalAccessor value, DataType type) {
        ZoneId local = ZoneId.systemDefault();
        LocalDateTime reading = switch (value) {
            case LocalDate day -> day.atStartOfDay();
            case LocalDateTime time -> time;
            default ->
                LocalDateTime.ofInstant(Instant.from(value), type == SimpleType.TIMESTAMP ? ZoneOffset.UTC : local);
        };
        if (type == SimpleType.DATE) {
            return reading.toLocalDate().toEpochDay();
        }
        boolean zoned = type == SimpleType.TIMESTAMP && (value instanceof LocalDate || value instanceof LocalDateTime);
        long second = zoned
                ? reading.atZone(local).withLaterOffsetAtOverlap().toEpochSecond()
                : reading.toEpochSecond(ZoneOffset.UTC);
        return Math.addExact(Math.multiplyExact(second, 1_000_000), reading.get(ChronoField.MICRO_OF_SECOND));
    }
}
