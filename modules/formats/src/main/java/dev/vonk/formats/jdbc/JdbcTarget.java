package dev.vonk.formats.jdbc;

import dev.vonk.data.Values;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.plan.table.TableWrite;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Inserts rows in batches. Each writer has a connection, and one transaction on it.
///
/// @param table the one that the user named, for messages
/// @param first a statement to run before the first insert, in the same transaction
/// @param isolation one of [Connection]'s levels
record JdbcTarget(
        Database database,
        String table,
        @Nullable String first,
        String insert,
        List<DataType> types,
        int batchSize,
        int isolation)
        implements TableWrite.Target {
    @Override
    public TableWrite.Writer open(int partition, MemoryPool memory) {
        return new Inserter(this);
    }

    private static final class Inserter implements TableWrite.Writer {
        private final JdbcTarget target;
        private final Database database;
        private @Nullable Connection connection;
        private @Nullable PreparedStatement insert;
        private int pending;

        Inserter(JdbcTarget target) {
            this.target = target;
            database = target.database;
        }

        @Override
        public void write(Batch batch, Scratch scratch) {
            Dialect dialect = database.dialect();
            try {
                PreparedStatement statement = insert();
                for (int row = 0; row < batch.size(); row++) {
                    for (int i = 0; i < target.types.size(); i++) {
                        DataType type = target.types.get(i);
                        Parameters.set(statement, i + 1, type, Values.get(type, batch.column(i), row), dialect);
                    }
                    statement.addBatch();
                    if (++pending == target.batchSize) {
                        send();
                    }
                }
            } catch (SQLException e) {
                throw database.failure("Writing to " + target.table, e);
            }
        }

        @Override
        public void finish() {
            try {
                if (pending > 0 || target.first != null) {
                    send();
                }
                if (connection != null && !connection.getAutoCommit()) {
                    connection.commit();
                }
            } catch (SQLException e) {
                throw database.failure("Writing to " + target.table, e);
            }
            close();
        }

        /// Some drivers commit what is open when they are closed.
        @Override
        public void close() {
            try (Connection open = connection) {
                connection = null;
                if (open != null && !open.getAutoCommit()) {
                    open.rollback();
                }
            } catch (SQLException _) {
                // The server rolls back when the connection goes.
            }
        }

        private void send() throws SQLException {
            PreparedStatement statement = insert();
            if (pending > 0) {
                statement.executeBatch();
            }
            pending = 0;
        }

        private PreparedStatement insert() throws SQLException {
            if (insert == null) {
                Connection opened = database.connect();
                connection = opened;
                if (target.isolation != Connection.TRANSACTION_NONE
                        && opened.getMetaData().supportsTransactions()) {
                    if (target.isolation != JdbcWrite.USUAL_ISOLATION
                            && opened.getMetaData().supportsTransactionIsolationLevel(target.isolation)) {
                        opened.setTransactionIsolation(target.isolation);
                    }
                    opened.setAutoCommit(false);
                }
                if (target.first != null) {
                    database.execute(opened, target.first);
                }
                insert = database.prepare(opened, target.insert);
            }
            return insert;
        }
    }
}
