package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static dev.vonk.data.type.Names.quote;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.schema.Fields;
import dev.vonk.delta.write.Operation;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Metastore;
import dev.vonk.engine.catalog.SessionCatalog;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.CatalogCommand.Alter;
import dev.vonk.syntax.CatalogCommand.Analyze;
import dev.vonk.syntax.CatalogCommand.CreateTable;
import dev.vonk.syntax.CatalogCommand.CreateTableLike;
import dev.vonk.syntax.CatalogCommand.DescribeTable;
import dev.vonk.syntax.CatalogCommand.Insert;
import dev.vonk.syntax.CatalogCommand.Kind;
import dev.vonk.syntax.CatalogCommand.PartitionValue;
import dev.vonk.syntax.CatalogCommand.ShowPartitions;
import dev.vonk.syntax.CatalogCommand.Truncate;
import dev.vonk.syntax.Relation;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Takes the commands on the catalog that are about a Delta table, and that work otherwise for one.
record DeltaCommands(CommandContext context) {
    /// Empty if the command is not for this class.
    Optional<Relation> run(CatalogCommand command) {
        SessionCatalog catalog = context.catalog();
        DeltaCreation creation = new DeltaCreation(context);
        return switch (command) {
            case CreateTable create
            when creation.isDelta(create.name(), create.clauses(), create.mode()) ->
                done(() -> creation.create(create));

            case CreateTableLike like when creation.isDelta(like) -> done(() -> creation.createLike(like));
            case Insert insert ->
                DeltaTables.target(insert.table(), catalog)
                        .flatMap(log -> done(() -> new DeltaInsertion(context).insert(insert, log)));
            case Alter alter
            when alter.kind() == Kind.TABLE ->
                DeltaTables.find(alter.name(), catalog)
                        .filter(table -> new DeltaAlterations(context, table).alter(alter.alteration()))
                        .map(_ -> Answers.NO_ROWS);
            case Truncate truncate ->
                DeltaTables.find(truncate.name(), catalog).flatMap(table -> done(() -> truncate(truncate, table)));
            case Analyze analyze
            when !analyze.partition().isEmpty() ->
                DeltaTables.find(analyze.name(), catalog).map(table -> {
                    throw senseless("ANALYZE of a partition", table, "Analyse the whole table: leave out PARTITION");
                });
            case ShowPartitions show -> DeltaTables.find(show.name(), catalog).map(table -> partitions(show, table));
            case DescribeTable describe
            when !describe.partition().isEmpty() ->
                DeltaTables.find(describe.name(), catalog).map(table -> {
                    throw senseless("DESCRIBE of a partition", table, "Use SHOW PARTITIONS, or a query");
                });
            default -> Optional.empty();
        };
    }

    /// Stores the table's options, and a copy of its comment, so that listing tables opens no log.
    void saveDefinition(Entry table, Metadata metadata) {
        SessionCatalog catalog = context.catalog();
        Entries.change(
                table,
                catalog,
                current -> catalog.metastore()
                        .commit(new Metastore.SaveEntry(
                                DeltaTables.withAccess(current, table.storage().options(), context.settings())
                                        .withNotes(metadata.description(), Map.of()))));
    }

    static VonkException senseless(String command, Entry table, String alternative) {
        return analysis(
                "NOT_SUPPORTED_COMMAND_FOR_V2_TABLE",
                command + " makes no sense for the Delta table " + table.name().quoted() + ". " + alternative + ".");
    }

    private static Optional<Relation> done(Runnable command) {
        command.run();
        return Optional.of(Answers.NO_ROWS);
    }

    /// Only the log changes, so an external table can be truncated too.
    private void truncate(Truncate truncate, Entry table) {
        if (!truncate.partition().isEmpty()) {
            throw analysis(
                    "DELTA_TRUNCATE_TABLE_PARTITION_NOT_SUPPORTED",
                    "A Delta table is truncated whole. Use DELETE FROM ... WHERE for a partition.");
        }
        try (TableChange change = TableChange.of(DeltaTables.log(table), Map.of(), context)) {
            List<AddFile> files = change.transaction().readAllFiles();
            var _ = change.commit(
                    Operation.named("TRUNCATE").withMetric("numRemovedFiles", files.size()),
                    files.stream().map(file -> file.remove(true)).toList());
        }
    }

    /// As in Delta for Spark, the answer has a column for each partition column.
    private Relation partitions(ShowPartitions show, Entry table) {
        Snapshot snapshot = DeltaTables.log(table).snapshot();
        List<Integer> fields = snapshot.metadata().partitionFields();
        if (fields.isEmpty()) {
            throw analysis(
                    "DELTA_SHOW_PARTITION_IN_NON_PARTITIONED_TABLE",
                    table.name().quoted() + " is not partitioned.");
        }
        DeltaScan scan = DeltaScan.of(snapshot, context.settings());
        List<Field> columns = fields.stream().map(scan.schema().fields()::get).toList();
        Relation rows = Answers.table(
                columns, scan.files().stream().map(scan::partition).distinct());
        for (PartitionValue item : show.partition()) {
            int position = Fields.position(new StructType(columns), item.column());
            if (position < 0) {
                throw analysis(
                        "DELTA_SHOW_PARTITION_IN_NON_PARTITIONED_COLUMN",
                        quote(item.column()) + " is not a partition column.");
            }
            rows = new Relation.Filter(
                    rows, DeltaInsertion.isInPartition(columns.get(position), requireNonNull(item.value())));
        }
        return rows;
    }
}
