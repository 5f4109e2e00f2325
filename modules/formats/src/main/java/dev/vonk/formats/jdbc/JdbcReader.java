package dev.vonk.formats.jdbc;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.document.Sink;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.SplitReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Streams one partition's rows, with only the columns that the scan reads.
final class JdbcReader implements SplitReader {
    /// Left to itself, PostgreSQL's driver holds a whole result in memory.
    private static final int POSTGRES_FETCH_SIZE = 4096;

    private final JdbcTable.Source source;
    private final int batchSize;
    /// The table's fields that are selected, in ascending order.
    private final int[] fields;

    private final List<RemoteColumn> columns;
    private final Getters.Getter[] getters;
    private final Sink[] sinks;
    private final Connection connection;
    private final ResultSet rows;
    private final Scratch memory = new Scratch();
    private final long emptyMark = memory.mark();
    private int count;
    private boolean ended;

    JdbcReader(JdbcTable.Partition partition, Pruner pruner, int batchSize) {
        this.batchSize = batchSize;
        source = partition.source();
        fields = IntStream.range(0, partition.columns().size())
                .filter(pruner::reads)
                .toArray();
        columns = Arrays.stream(fields).mapToObj(partition.columns()::get).toList();
        getters = columns.stream()
                .map(column -> Getters.of(column, source.database().dialect()))
                .toArray(Getters.Getter[]::new);
        sinks = new Sink[fields.length];
        connection = source.database().connect();
        try {
            rows = execute(partition);
        } catch (SQLException | RuntimeException e) {
            close();
            throw failure(e);
        }
    }

    @Override
    public int next() {
        memory.release(emptyMark);
        Arrays.setAll(sinks, i -> new Sink(columns.get(i).type(), batchSize, memory));
        try {
            for (count = 0; count < batchSize && !ended; ) {
                ended = !rows.next();
                if (!ended) {
                    for (int i = 0; i < getters.length; i++) {
                        getters[i].get(rows, i + 1, sinks[i], count);
                    }
                    count++;
                } else if (!connection.getAutoCommit()) {
                    connection.commit();
                }
            }
        } catch (SQLException | ArithmeticException e) {
            throw failure(e);
        }
        return count;
    }

    @Override
    public Vector column(int field, Selection selected, Scratch scratch) {
        return sinks[Arrays.binarySearch(fields, field)].build(count).take(selected, scratch);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException _) {
            // The rows have been read, or the failure to read them matters more.
        }
    }

    private ResultSet execute(JdbcTable.Partition partition) throws SQLException {
        Dialect dialect = source.database().dialect();
        boolean postgres = dialect instanceof PostgresDialect;
        source.startSession(connection);
        if (postgres) {
            // Only a transaction has cursors.
            connection.setAutoCommit(false);
        }
        String list = columns.stream().map(RemoteColumn::identifier).collect(Collectors.joining(", "));
        boolean limited = partition.limit() >= 0;
        // Closing the connection closes the statement.
        PreparedStatement query = source.database()
                .prepare(
                        connection,
                        source.select(list.isEmpty() ? "1" : list)
                                + JdbcTable.where(partition.conditions())
                                + (limited && postgres ? " LIMIT " + partition.limit() : ""));
        if (limited && !postgres) {
            query.setMaxRows((int) partition.limit());
        }
        query.setFetchSize(source.fetchSize() == 0 && postgres ? POSTGRES_FETCH_SIZE : source.fetchSize());
        int marker = 0;
        for (Condition condition : partition.conditions()) {
            for (Literal value : condition.values()) {
                Parameters.set(query, ++marker, value.type(), value.value(), dialect);
            }
        }
        return query.executeQuery();
    }

    private RuntimeException failure(Exception cause) {
        return source.database().failure("Reading " + source.from(), cause);
    }
}
