package dev.vonk.formats.parquet;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/// DuckDB as an independent writer and reader of Parquet.
final class DuckDb {
    private static final Connection CONNECTION = connect();

    private DuckDb() {}

    private static Connection connect() {
        try {
            return DriverManager.getConnection("jdbc:duckdb:");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static Path write(Path path, String query, String options) throws SQLException {
        try (Statement statement = CONNECTION.createStatement()) {
            statement.execute("COPY (" + query + ") TO '" + path + "' (FORMAT parquet"
                    + (options.isEmpty() ? "" : ", " + options) + ")");
        }
        return path;
    }

    /// A column in the form of [Values].
    static List<Object> read(Path path, Field field) throws SQLException {
        String column = '"' + field.name() + '"';
        String expression = switch (field.type()) {
            case SimpleType.DATE -> column + " - DATE '1970-01-01'";
            case SimpleType.TIMESTAMP, SimpleType.TIMESTAMP_NTZ -> "epoch_us(" + column + ")";
            case SimpleType.BINARY -> "hex(" + column + ")";
            default -> column;
        };
        List<Object> values = new ArrayList<>();
        try (Statement statement = CONNECTION.createStatement();
                ResultSet rows = statement.executeQuery("SELECT " + expression + " FROM '" + path + "'")) {
            while (rows.next()) {
                values.add(value(field.type(), rows.getObject(1)));
            }
        }
        return values;
    }

    private static Object value(DataType type, Object given) throws SQLException {
        if (given == null) {
            return null;
        }
        List<Object> parts = new ArrayList<>();
        switch (type) {
            case ArrayType array -> {
                for (Object element : (Object[]) ((Array) given).getArray()) {
                    parts.add(value(array.element(), element));
                }
            }
            case MapType map -> {
                for (Map.Entry<?, ?> entry : ((Map<?, ?>) given).entrySet()) {
                    parts.add(Arrays.asList(value(map.key(), entry.getKey()), value(map.value(), entry.getValue())));
                }
            }
            case StructType struct -> {
                for (Object member : ((Struct) given).getAttributes()) {
                    parts.add(value(struct.types().get(parts.size()), member));
                }
            }
            default -> {
                return scalar(type, given);
            }
        }
        return parts;
    }

    private static Object scalar(DataType type, Object given) {
        return switch (type) {
            case SimpleType.BOOLEAN -> given;
            case SimpleType.FLOAT, SimpleType.DOUBLE -> ((Number) given).doubleValue();
            case SimpleType.BINARY -> new Bytes(HexFormat.of().parseHex((String) given));
            case StringType _ -> Bytes.of((String) given);
            case DecimalType _ -> new BigDecimal(given.toString());
            default -> ((Number) given).longValue();
        };
    }
}
