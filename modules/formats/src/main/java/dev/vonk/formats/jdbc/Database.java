package dev.vonk.formats.jdbc;

import dev.vonk.data.Credentials;
import dev.vonk.data.ShippedFile;
import dev.vonk.data.error.VonkException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// How to reach a database. The URL and the properties hold passwords, so neither is ever printed.
///
/// @param driver the class that the user named, if any
/// @param jars where else to look for the driver
/// @param timeoutSeconds for each statement, or 0 for none
public record Database(
        String url,
        Map<String, String> properties,
        @Nullable String driver,
        List<ShippedFile> jars,
        int timeoutSeconds) {
    /// `password=it`, `//user:it@host`, and Oracle's `user/it@host`.
    private static final Pattern SECRET_IN_URL =
            Pattern.compile("(?i)(?:password|pwd|secret|token)=([^&;]+)|//[^/:@]*:([^@]+)@|:[^/:@]+/([^/@]+)@");

    interface Work<T> {
        T on(Connection connection) throws SQLException;
    }

    /// Such as `jdbc:postgresql`.
    String protocol() {
        Matcher start = Pattern.compile("jdbc:\\w+").matcher(url);
        return start.lookingAt() ? start.group() : "that URL";
    }

    Dialect dialect() {
        return protocol().equals(PostgresDialect.PROTOCOL) ? new PostgresDialect() : new GenericDialect();
    }

    Connection connect() {
        Properties given = new Properties();
        given.putAll(dialect().defaultProperties());
        given.putAll(properties);
        try {
            Connection connection = Drivers.of(this).connect(url, given);
            if (connection == null) {
                throw new SQLException("The driver does not take this URL.");
            }
            return connection;
        } catch (VonkException e) {
            throw e;
        } catch (SQLException | RuntimeException e) {
            throw failure("CONNECTION", "Connecting to " + protocol(), e);
        }
    }

    /// @param action what to call the work if it fails
    <T> T with(String action, Work<T> work) {
        try (Connection connection = connect()) {
            return work.on(connection);
        } catch (SQLException e) {
            throw failure(action, e);
        }
    }

    PreparedStatement prepare(Connection connection, String sql) throws SQLException {
        return limited(connection.prepareStatement(sql));
    }

    void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = limited(connection.createStatement())) {
            statement.execute(sql);
        }
    }

    VonkException failure(String action, Exception cause) {
        return failure("UNCLASSIFIED", action, cause);
    }

    @Override
    public String toString() {
        return protocol();
    }

    private <S extends Statement> S limited(S statement) throws SQLException {
        if (timeoutSeconds > 0) {
            statement.setQueryTimeout(timeoutSeconds);
        }
        return statement;
    }

    /// Drivers quote the URL in their messages, so the cause is told and not attached.
    private VonkException failure(String subCondition, String action, Exception cause) {
        // The first failure of a batch quotes all its rows, and the next says what was wrong.
        Exception telling = cause instanceof SQLException first && first.getNextException() != null
                ? first.getNextException()
                : cause;
        String message =
                action + " failed: " + String.valueOf(telling.getMessage()).replace(url, protocol() + ":...");
        for (MatchResult found : SECRET_IN_URL.matcher(url).results().toList()) {
            for (int group = 1; group <= found.groupCount(); group++) {
                message = Credentials.scrub(
                        message, Map.of("password", Objects.requireNonNullElse(found.group(group), "")));
            }
        }
        return VonkException.execution("FAILED_JDBC." + subCondition, Credentials.scrub(message, properties), null);
    }
}
