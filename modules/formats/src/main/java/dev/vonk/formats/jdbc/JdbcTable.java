package dev.vonk.formats.jdbc;

import dev.vonk.data.Setting;
import dev.vonk.data.error.Suggestions;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.QueriedTable;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import dev.vonk.plan.table.Table;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A table or a query in a database. Each partition is one SELECT on a connection of its own.
///
/// @param partitions empty for one partition of everything
/// @param filters those that the database applies
/// @param limit for each partition, or -1
public record JdbcTable(
        Source source, List<RemoteColumn> columns, List<Condition> partitions, List<Condition> filters, long limit)
        implements QueriedTable {
    /// Asking would cost a query, and this keeps a table of unknown size off the build side of most joins.
    private static final long GUESSED_ROWS = 1_000_000;

    /// @param prefix what stands before SELECT
    /// @param from what stands after FROM
    record Source(
            Database database,
            String prefix,
            String hint,
            String from,
            @Nullable String sessionStatement,
            int fetchSize,
            boolean pushesFilters,
            boolean pushesLimit) {
        String select(String columns) {
            return (prefix + " SELECT " + hint).strip() + " " + columns + " FROM " + from;
        }

        void startSession(Connection connection) throws SQLException {
            if (sessionStatement != null) {
                database.execute(connection, sessionStatement);
            }
        }
    }

    /// @param customTypes those of the option `customSchema`
    /// @param declared the columns to read, if they are known already
    public static JdbcTable open(JdbcOptions options, List<Field> customTypes, @Nullable StructType declared) {
        String table = options.text("dbtable", "");
        Source source = new Source(
                options.database(),
                options.text("prepareQuery", ""),
                options.text("hint", ""),
                table.isBlank()
                        ? "(" + options.text("query", "").strip().replaceFirst(";$", "") + "\n) vonk_query"
                        : table.strip(),
                options.text("sessionInitStatement"),
                options.count("fetchsize", Integer.MIN_VALUE, 0),
                options.flag("pushDownPredicate", true),
                options.flag("pushDownLimit", true));
        SimpleType timestamps = options.flag(
                        "preferTimestampNTZ",
                        options.settings().get(Setting.TIMESTAMP_TYPE) == SimpleType.TIMESTAMP_NTZ)
                ? SimpleType.TIMESTAMP_NTZ
                : SimpleType.TIMESTAMP;
        List<RemoteColumn> found = source.database().with("Finding the columns of " + source.from(), connection -> {
            source.startSession(connection);
            return describe(source, connection, timestamps);
        });
        List<Condition> partitions = Strides.of(options, found);
        for (Field custom : customTypes) {
            int position = position(found, custom.name(), options);
            found.set(position, found.get(position).as(custom.type()));
        }
        List<RemoteColumn> columns = declared == null
                ? found
                : declared.fields().stream()
                        .map(field -> found.get(position(found, field.name(), options))
                                .as(field.type()))
                        .toList();
        columns.forEach(column -> Getters.of(column, source.database().dialect()));
        return new JdbcTable(source, List.copyOf(columns), partitions, List.of(), -1);
    }

    private static List<RemoteColumn> describe(Source source, Connection connection, SimpleType timestamps)
            throws SQLException {
        try (PreparedStatement query = source.database().prepare(connection, source.select("*") + " WHERE 1=0");
                ResultSet nothing = query.executeQuery()) {
            List<RemoteColumn> columns = new ArrayList<>();
            while (columns.size() < nothing.getMetaData().getColumnCount()) {
                columns.add(source.database()
                        .dialect()
                        .column(connection, nothing.getMetaData(), columns.size() + 1, timestamps));
            }
            return columns;
        }
    }

    static int position(List<RemoteColumn> columns, String name, JdbcOptions options) {
        return position(name, columns.stream().map(RemoteColumn::name).toList(), options);
    }

    static int position(String name, List<String> names, JdbcOptions options) {
        int position = names.indexOf(name);
        for (int i = 0; position < 0 && i < names.size() && !options.settings().get(Setting.CASE_SENSITIVE); i++) {
            position = names.get(i).equalsIgnoreCase(name) ? i : -1;
        }
        if (position < 0) {
            throw VonkException.analysis(
                    "COLUMN_NOT_DEFINED_IN_TABLE",
                    "There is no column `" + name + "` among " + names + "." + Suggestions.didYouMean(name, names));
        }
        return position;
    }

    @Override
    public Table narrowed(List<Expression> conditions, long rows) {
        List<Condition> pushed = new ArrayList<>();
        boolean exact = true;
        int values = 0;
        for (Expression each : conditions) {
            Condition condition = source.pushesFilters() ? new Conditions(columns).of(each) : null;
            if (condition == null || values + condition.values().size() > Conditions.MOST_VALUES) {
                exact = false;
            } else {
                pushed.add(condition);
                values += condition.values().size();
                exact &= condition.exact();
            }
        }
        boolean limits = exact && source.pushesLimit() && rows > 0 && rows <= Integer.MAX_VALUE;
        return new JdbcTable(source, columns, partitions, pushed, limits ? rows : -1);
    }

    @Override
    public String name() {
        return "jdbc " + source.from().replace('\n', ' ') + where(filters) + (limit < 0 ? "" : " LIMIT " + limit);
    }

    @Override
    public StructType schema() {
        return new StructType(columns.stream()
                .map(column -> new Field(column.name(), column.type(), true))
                .toList());
    }

    @Override
    public long estimatedRows() {
        return GUESSED_ROWS;
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return ColumnStatistics.UNKNOWN;
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        if (partitions.isEmpty()) {
            return List.of(new Partition(source, columns, filters, limit, GUESSED_ROWS));
        }
        return partitions.stream()
                .<Split>map(partition -> new Partition(
                        source,
                        columns,
                        Stream.concat(Stream.of(partition), filters.stream()).toList(),
                        limit,
                        GUESSED_ROWS / partitions.size()))
                .toList();
    }

    static String where(List<Condition> conditions) {
        return conditions.isEmpty()
                ? ""
                : " WHERE " + Condition.joined("AND", conditions).sql();
    }

    record Partition(
            Source source, List<RemoteColumn> columns, List<Condition> conditions, long limit, long estimatedRows)
            implements Split {
        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            return new JdbcReader(this, pruner, batchSize);
        }
    }
}
