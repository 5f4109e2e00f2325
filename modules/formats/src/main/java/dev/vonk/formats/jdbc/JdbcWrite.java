package dev.vonk.formats.jdbc;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DeclaredType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.table.TableWrite;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// One write to a table of a database. Tasks fill a staging table side by side, and one transaction then puts its rows
/// in place, so a failure changes nothing and a query may read the table that it overwrites. Where there can be no
/// staging table, a single writer does everything in one transaction.
public final class JdbcWrite implements TableWrite {
    /// Spark's default. It makes no difference to inserts, so the database keeps its own.
    static final int USUAL_ISOLATION = Connection.TRANSACTION_READ_UNCOMMITTED;

    /// The last name in `schema.table`, in any database's quotes.
    private static final Pattern LAST_NAME = Pattern.compile("(\"([^\"]|\"\")*\"|`[^`]*`|\\[[^]]*]|[^.]*)$");

    public enum Mode {
        APPEND,
        /// Drops the table and makes it anew, unless the option `truncate` is set.
        OVERWRITE,
        /// Keeps the table's definition.
        REPLACE_ROWS
    }

    private final JdbcOptions options;
    private final Database database;
    private final boolean postgres;
    private final String table;
    private final String staging;
    private final List<DataType> types;
    private final int batchSize;
    private final int isolation;
    /// What the commit runs. Empty if there is no staging table.
    private final List<String> steps = new ArrayList<>();

    private final JdbcTarget target;
    private boolean keepsStaging;

    /// @param columnTypes those of the option `createTableColumnTypes`
    public JdbcWrite(JdbcOptions options, StructType schema, Map<String, DeclaredType> columnTypes, Mode mode) {
        this.options = options;
        database = options.database();
        postgres = database.dialect() instanceof PostgresDialect;
        table = table(options);
        staging = table.substring(0, table.length() - lastName().length()) + "vonk_staging_"
                + UUID.randomUUID().toString().substring(0, 8);
        types = schema.types();
        batchSize = options.count("batchsize", 1, 1000);
        isolation = isolation(options.text("isolationLevel", "READ_UNCOMMITTED"));
        List<String> typeNames = typeNames(schema, columnTypes);
        target = database.with("Preparing to write to " + table, connection -> {
            List<String> present = columns(database, connection, table);
            boolean keepsTable = mode != Mode.OVERWRITE || options.flag("truncate", false);
            return present != null && keepsTable
                    ? intoPresent(connection, schema, present, mode != Mode.APPEND)
                    : intoNew(connection, schema, typeNames, present != null);
        });
    }

    public static boolean exists(JdbcOptions options) {
        Database database = options.database();
        String table = table(options);
        return database.with("Looking for " + table, connection -> columns(database, connection, table) != null);
    }

    /// Whether any number of writers may share the work. If not, there must be exactly one.
    public boolean isStaged() {
        return !steps.isEmpty();
    }

    @Override
    public Target target() {
        return target;
    }

    @Override
    public List<List<String>> partitions() {
        return List.of();
    }

    @Override
    public void commit() {
        if (!isStaged()) {
            return;
        }
        try (Connection connection = database.connect()) {
            // Where a DROP cannot be rolled back, the staging table may be all that is left after a failure.
            keepsStaging = !postgres && steps.getFirst().startsWith("DROP");
            connection.setAutoCommit(false);
            try {
                for (String step : steps) {
                    database.execute(connection, step);
                }
                connection.commit();
            } catch (SQLException e) {
                connection.rollback();
                throw e;
            }
        } catch (SQLException e) {
            throw database.failure(
                    "Writing to " + table + (keepsStaging ? ", whose new rows are kept in " + staging + "," : ""), e);
        }
    }

    @Override
    public void abort() {
        if (isStaged() && !keepsStaging) {
            try (Connection connection = database.connect()) {
                database.execute(connection, "DROP TABLE " + staging);
            } catch (SQLException | VonkException _) {
                // The failure that called the write off matters more.
            }
        }
    }

    private JdbcTarget intoPresent(Connection connection, StructType schema, List<String> present, boolean empties)
            throws SQLException {
        List<String> names = schema.names().stream()
                .map(name -> present.get(JdbcTable.position(name, present, options)))
                .toList();
        String columns = String.join(", ", quoted(names, connection));
        if (!postgres || !stagesLike(connection, columns)) {
            if (empties && options.flag("cascadeTruncate", false)) {
                throw VonkException.unsupported("cascadeTruncate without a staging table in PostgreSQL");
            }
            // Unlike TRUNCATE, a DELETE can be rolled back everywhere, and holds up no reader.
            return inserting(table, columns, empties ? "DELETE FROM " + table : null);
        }
        if (empties) {
            steps.add("TRUNCATE TABLE ONLY " + table + (options.flag("cascadeTruncate", false) ? " CASCADE" : ""));
        }
        addCopy(columns);
        return inserting(staging, columns, null);
    }

    /// Returns false if the user may not make tables there.
    private boolean stagesLike(Connection connection, String columns) {
        try {
            database.execute(
                    connection,
                    "CREATE UNLOGGED TABLE " + staging + " AS SELECT " + columns + " FROM " + table + " WHERE 1=0");
            return true;
        } catch (SQLException _) {
            return false;
        }
    }

    private JdbcTarget intoNew(Connection connection, StructType schema, List<String> typeNames, boolean replaces)
            throws SQLException {
        List<String> names = quoted(schema.names(), connection);
        StringJoiner definition = new StringJoiner(", ", " (", ")");
        for (int i = 0; i < names.size(); i++) {
            definition.add(names.get(i) + " " + typeNames.get(i)
                    + (schema.fields().get(i).nullable() ? "" : " NOT NULL"));
        }
        String comment = options.text("tableComment", "");
        if (!comment.isEmpty() && !postgres) {
            throw VonkException.unsupported("the option tableComment for " + database.protocol());
        }
        database.execute(connection, "CREATE TABLE " + staging + definition);
        if (replaces) {
            steps.add("DROP TABLE " + table);
        }
        String more = options.text("createTableOptions", "");
        if (postgres && more.isBlank()) {
            steps.add("ALTER TABLE " + staging + " RENAME TO " + lastName());
        } else {
            steps.add("CREATE TABLE " + table + definition + " " + more);
            addCopy(String.join(", ", names));
        }
        if (!comment.isEmpty()) {
            // COMMENT takes no parameters. An E'' string is read the same way under any setting.
            steps.add("COMMENT ON TABLE " + table + " IS E'"
                    + comment.replace("\\", "\\\\").replace("'", "''") + "'");
        }
        return inserting(staging, String.join(", ", names), null);
    }

    private void addCopy(String columns) {
        steps.add("INSERT INTO " + table + " (" + columns + ") SELECT " + columns + " FROM " + staging);
        steps.add("DROP TABLE " + staging);
    }

    private JdbcTarget inserting(String into, String columns, @Nullable String first) {
        String insert = "INSERT INTO " + into + " (" + columns + ") VALUES ("
                + String.join(", ", Collections.nCopies(types.size(), "?")) + ")";
        return new JdbcTarget(database, table, first, insert, types, batchSize, isolation);
    }

    private List<String> typeNames(StructType schema, Map<String, DeclaredType> columnTypes) {
        List<DeclaredType> declared =
                new ArrayList<>(types.stream().map(DeclaredType::of).toList());
        columnTypes.forEach((name, type) -> declared.set(JdbcTable.position(name, schema.names(), options), type));
        List<String> names = new ArrayList<>();
        for (Field field : schema.fields()) {
            DeclaredType type = declared.get(names.size());
            String name = database.dialect().typeName(type);
            if (name == null || database.dialect().typeName(DeclaredType.of(field.type())) == null) {
                throw VonkException.analysis(
                        "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                        database.protocol() + " cannot hold `" + field.name() + "`, a "
                                + (name == null ? type.sql() : field.type().sql()) + ".");
            }
            boolean zoneless = postgres && options.settings().get(Setting.POSTGRES_WITHOUT_ZONES);
            names.add((zoneless ? name.replace(" WITH TIME ZONE", "") : name));
        }
        return names;
    }

    private String lastName() {
        Matcher last = LAST_NAME.matcher(table);
        return last.find() ? last.group() : table;
    }

    private static List<String> quoted(List<String> names, Connection connection) throws SQLException {
        List<String> quoted = new ArrayList<>();
        for (String name : names) {
            quoted.add(Dialect.quote(name, connection));
        }
        return quoted;
    }

    /// Null if there is no such table.
    private static @Nullable List<String> columns(Database database, Connection connection, String table)
            throws SQLException {
        try (PreparedStatement query = database.prepare(connection, "SELECT * FROM " + table + " WHERE 1=0");
                ResultSet nothing = query.executeQuery()) {
            List<String> names = new ArrayList<>();
            while (names.size() < nothing.getMetaData().getColumnCount()) {
                names.add(nothing.getMetaData().getColumnLabel(names.size() + 1));
            }
            return names;
        } catch (SQLException e) {
            if (database.dialect().isMissingTable(e)) {
                return null;
            }
            throw e;
        }
    }

    private static String table(JdbcOptions options) {
        String table = options.text("dbtable", "").strip();
        if (table.isEmpty()) {
            throw JdbcOptions.invalid("A write needs the option dbtable, and takes no query.");
        }
        return table;
    }

    private static int isolation(String level) {
        return switch (level.toUpperCase(Locale.ROOT)) {
            case "NONE" -> Connection.TRANSACTION_NONE;
            case "READ_UNCOMMITTED" -> Connection.TRANSACTION_READ_UNCOMMITTED;
            case "READ_COMMITTED" -> Connection.TRANSACTION_READ_COMMITTED;
            case "REPEATABLE_READ" -> Connection.TRANSACTION_REPEATABLE_READ;
            case "SERIALIZABLE" -> Connection.TRANSACTION_SERIALIZABLE;
            default ->
                throw JdbcOptions.invalid(
                        "The isolationLevel is NONE, READ_UNCOMMITTED, READ_COMMITTED, REPEATABLE_READ or SERIALIZABLE.");
        };
    }
}
