package dev.vonk.engine.command;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.Result;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.JdbcTables;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.formats.jdbc.JdbcOptions;
import dev.vonk.formats.jdbc.JdbcWrite;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.table.TableWrite;
import dev.vonk.syntax.CatalogCommand.Arrangement;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.Insert;
import dev.vonk.syntax.CatalogCommand.TableClauses;
import dev.vonk.syntax.Command.SaveMode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// The commands that write to a database, or that name one of its tables in the catalog.
public record JdbcCommands(CommandContext context) {
    public void save(LogicalPlan rows, Map<String, String> given, SaveMode mode) {
        JdbcOptions options = new JdbcOptions(given, context.settings());
        if ((mode == SaveMode.IGNORE || mode == SaveMode.ERROR_IF_EXISTS) && JdbcWrite.exists(options)) {
            if (mode == SaveMode.IGNORE) {
                return;
            }
            throw VonkException.analysis(
                    "TABLE_OR_VIEW_ALREADY_EXISTS",
                    "The database has " + options.text("dbtable")
                            + " already. Write with the mode \"overwrite\" or \"append\", or choose another name.");
        }
        write(rows, options, mode == SaveMode.OVERWRITE ? JdbcWrite.Mode.OVERWRITE : JdbcWrite.Mode.APPEND);
    }

    void insert(Insert insert, Entry table, Map<String, String> given) {
        if (!insert.partition().isEmpty()) {
            throw VonkException.analysis("NON_PARTITION_COLUMN", "A table of a database takes no PARTITION clause.");
        }
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        options.putAll(given);
        options.putAll(insert.options());
        write(
                new InsertColumns(context, table).of(insert, Map.of()),
                new JdbcOptions(options, context.settings()),
                insert.overwrite() ? JdbcWrite.Mode.REPLACE_ROWS : JdbcWrite.Mode.APPEND);
    }

    /// Writes the rows of the query, if there is one, and returns the catalog's entry. The table is external:
    /// dropping it leaves the database alone.
    ///
    /// @param folder what the entry gives as its location. Nothing is kept there.
    Entry create(QualifiedName name, CreateTable create, Location folder) {
        TableClauses clauses = create.clauses();
        if (!clauses.arrangement().equals(Arrangement.NONE) || clauses.location() != null) {
            throw VonkException.unsupported("partitions, buckets or a LOCATION for a table of a database");
        } else if (create.query() != null) {
            save(context.analyze(create.query()), clauses.options(), create.mode());
        }
        StructType declared = create.columns().isEmpty() ? null : Entry.schemaOf(create.columns());
        StructType schema =
                JdbcTables.open(clauses.options(), declared, context.settings()).schema();
        return new Entry(
                name,
                Entry.columnsOf(schema),
                clauses.comment(),
                clauses.properties(),
                Instant.now(),
                new Entry.Storage("jdbc", folder, false, clauses.options(), Arrangement.NONE, List.of(), Map.of()));
    }

    private void write(LogicalPlan rows, JdbcOptions options, JdbcWrite.Mode mode) {
        int connections = options.count("numPartitions", 1, 0);
        Entries.requireDistinct(rows.schema().names(), context.catalog());
        JdbcWrite write =
                new JdbcWrite(options, rows.schema(), JdbcTables.columnTypes(options, "createTableColumnTypes"), mode);
        if (write.isStaged()) {
            context.write(write, connections > 0 ? new LogicalPlan.Coalesce(rows, connections) : rows, write::commit);
            return;
        }
        Scratch scratch = new Scratch();
        try (Result result = context.execute(rows);
                TableWrite.Writer writer = write.target().open(0, MemoryPool.PROCESS)) {
            for (Batch batch; (batch = result.next()) != null; ) {
                writer.write(batch, scratch);
            }
            writer.finish();
        } finally {
            context.filesChanged();
        }
    }
}
