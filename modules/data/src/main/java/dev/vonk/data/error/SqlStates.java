package dev.vonk.data.error;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/// The SQLSTATE of each error condition, read when the first error is reported.
public final class SqlStates {
    private static final Properties BY_CONDITION = load();

    private SqlStates() {}

    /// A sub-condition (`UNRESOLVED_COLUMN.WITH_SUGGESTION`) has the state of its condition.
    public static @Nullable String of(String condition) {
        int dot = condition.indexOf('.');
        return BY_CONDITION.getProperty(dot < 0 ? condition : condition.substring(0, dot));
    }

    private static Properties load() {
        try (InputStream in = Objects.requireNonNull(SqlStates.class.getResourceAsStream("sqlstates.properties"))) {
            Properties states = new Properties();
            states.load(in);
            return states;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
