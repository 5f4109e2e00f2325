package dev.vonk.formats.jdbc;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.SimpleType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.temporal.TemporalAccessor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What differs from one kind of database to another.
sealed interface Dialect permits GenericDialect, PostgresDialect {
    /// For the driver, where the user says nothing.
    Map<String, String> defaultProperties();

    /// @param timestamps the type for a timestamp that has no zone
    RemoteColumn column(Connection connection, ResultSetMetaData columns, int position, SimpleType timestamps)
            throws SQLException;

    /// The type of a new column, or null if the database has none for such values.
    @Nullable
    String typeName(DeclaredType type);

    /// Whether the driver's bytes for a value of this type are its text in UTF-8.
    boolean givesUtf8(String typeName);

    /// A date, a time, or both, with or without an offset.
    @Nullable
    TemporalAccessor temporal(ResultSet row, int position, String typeName, DataType wanted) throws SQLException;

    /// Whether a query failed because its table is not there.
    boolean isMissingTable(SQLException failure);

    static String quote(String name, Connection connection) throws SQLException {
        String mark = connection.getMetaData().getIdentifierQuoteString().strip();
        String used = mark.isEmpty() ? "\"" : mark;
        return used + name.replace(used, used + used) + used;
    }
}
