package dev.vonk.engine.delta;

import dev.vonk.data.Bytes;
import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.Selection;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.ChangeFile;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.write.DataTarget;
import dev.vonk.delta.write.DeletionVectors;
import dev.vonk.delta.write.MarkedRows;
import dev.vonk.delta.write.Operation;
import dev.vonk.delta.write.RowCheck;
import dev.vonk.delta.write.Transaction;
import dev.vonk.engine.Result;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.engine.command.CommandContext;
import dev.vonk.engine.delta.upkeep.Optimize;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.storage.FileStatus;
import dev.vonk.formats.storage.Location;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.physical.Partitioning.Sizing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// One command's change to a Delta table: a [Transaction], and the queries that read and write its files. Closing it
/// removes those files, unless it committed.
public final class TableChange implements AutoCloseable {
    /// Begins the names of Delta's settings.
    public static final String SETTING = "spark.databricks.delta.";

    private final CommandContext context;
    private final Map<String, String> options;
    private final Transaction transaction;
    private final Set<String> writeIds = new HashSet<>();
    private final List<String> written = new ArrayList<>();
    private final Action.@Nullable AppVersion appVersion;

    /// Upkeep must not use up the txnVersion that the session has set for its next write.
    private boolean heedsRepeats;

    /// For a table that may not exist yet.
    ///
    /// @param options those of the write, or none
    public TableChange(DeltaLog log, Map<String, String> options, CommandContext context) {
        this.context = context;
        this.options = options;
        transaction = new Transaction(log);
        options().require("false", SETTING + "write.txnVersion.autoReset.enabled");
        Optional<FileOptions.Choice> app = options().get("txnAppId", SETTING + "write.txnAppId");
        Optional<FileOptions.Choice> version = options().get("txnVersion", SETTING + "write.txnVersion");
        if (app.isPresent() != version.isPresent()) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "DELTA_INVALID_IDEMPOTENT_WRITES_OPTIONS",
                    "An idempotent write needs both txnAppId and txnVersion.");
        }
        appVersion = app.isEmpty()
                ? null
                : new Action.AppVersion(app.get().value(), version.orElseThrow().number(), System.currentTimeMillis());
    }

    /// For a table that must exist.
    public static TableChange of(DeltaLog log, Map<String, String> options, CommandContext context) {
        TableChange change = new TableChange(log, options, context);
        if (!change.transaction.snapshot().exists()) {
            var _ = log.snapshot();
            return of(log, options, context);
        }
        return change;
    }

    public Transaction transaction() {
        return transaction;
    }

    public Metadata metadata() {
        return transaction.metadata();
    }

    public CommandContext context() {
        return context;
    }

    public FileOptions options() {
        return new FileOptions(options, context.settings());
    }

    /// Whether this is an idempotent write that the table has had already. The command must then do nothing.
    public boolean isRepeat() {
        heedsRepeats = true;
        return appVersion != null
                && transaction.readAppVersion(appVersion.appId()).orElse(Long.MIN_VALUE) >= appVersion.version();
    }

    /// The live rows of some files, under new column ids and with the transaction's columns. This notes no read.
    ///
    /// @param positions whether [DeltaScan#FILE], the position in `files`, and [DeltaScan#ROW] follow those
    public LogicalPlan.Scan scan(List<AddFile> files, boolean positions) {
        return LogicalPlan.Scan.of(
                new DeltaScan(transaction.log().table(), metadata(), files, positions, context.settings()));
    }

    /// The files that may have a row that meets a condition, noted as read.
    ///
    /// @param columns what the condition calls the table's columns, in their order. It may use others too.
    public List<AddFile> read(Expression condition, List<Column> columns) {
        LogicalPlan.Scan all = scan(transaction.snapshot().files(), false);
        return transaction.readFiles(
                FileFilter.of(new LogicalPlan.Scan(all.table(), all.fields(), columns), condition, context.settings()));
    }

    /// The files that meet a condition on their partitions.
    public List<AddFile> inPartitions(List<AddFile> files, Expression test, List<Column> partitionColumns) {
        DeltaScan table = (DeltaScan) scan(files, false).table();
        BatchBuilder values =
                new BatchBuilder(partitionColumns.stream().map(Column::type).toList(), files.size());
        files.forEach(file -> values.appendRow(table.partition(file)));
        Selection matching = files.isEmpty()
                ? Selection.all(0)
                : Evaluator.of(RowExpressions.overPositions(test, partitionColumns), 0)
                        .select(values.build(), Selection.all(files.size()), new Scratch());
        return Arrays.stream(matching.rows(), 0, matching.count())
                .mapToObj(files::get)
                .toList();
    }

    /// Notes that the result depends on all of the table if the plan reads it, as in `INSERT INTO t SELECT ...
    /// FROM t`.
    public void noteReads(LogicalPlan source) {
        if (StoredTables.tables(source).stream()
                .anyMatch(table -> table instanceof DeltaSource delta
                        && !delta.isPinned()
                        && delta.log().table().equals(transaction.log().table()))) {
            var _ = transaction.readAllFiles();
        }
    }

    /// As [#noteReads], for a plan whose rows are compared with the table's. It gets to see the transaction's
    /// version, since the rows of an append that came in between would seem to be missing from the table.
    public LogicalPlan alongside(LogicalPlan source) {
        noteReads(source);
        return StoredTables.mapTables(
                source, table -> table instanceof DeltaSource delta ? delta.asOf(transaction.snapshot()) : table);
    }

    /// Writes rows that have the table's columns in its order ([TableRows]), and enforces the table's
    /// [Constraints].
    public List<AddFile> write(LogicalPlan rows, List<RowCheck> moreChecks) {
        List<RowCheck> checks = new ArrayList<>(new Constraints(metadata(), context).checks());
        checks.addAll(moreChecks);
        if (checks.isEmpty()) {
            return writeFiles(rows, false, checks, Map.of());
        }
        List<Assignment> columns =
                new ArrayList<>(rows.output().stream().map(Assignment::identity).toList());
        for (int field : metadata().partitionFields()) {
            Column column = rows.output().get(field);
            columns.set(
                    field,
                    new Assignment(
                            Column.fresh(column.name(), column.type(), true), RowExpressions.asPartitionValue(column)));
        }
        return writeFiles(new LogicalPlan.Project(rows, columns), false, checks, Map.of());
    }

    /// Writes rows that come from the table itself, and so need no checks.
    ///
    /// @param moreOptions for the Parquet writer
    public List<AddFile> copy(LogicalPlan rows, Map<String, String> moreOptions) {
        return writeFiles(rows, false, List.of(), moreOptions);
    }

    /// Writes files of the change data feed, from rows with the table's columns and then [DataTarget#CHANGE_TYPE].
    public List<ChangeFile> writeChanges(LogicalPlan rows) {
        return writeFiles(rows, true, List.of(), Map.of()).stream()
                .map(file -> new ChangeFile(file.path(), file.partitionValues(), file.size()))
                .toList();
    }

    /// Rows for [#writeChanges].
    public static LogicalPlan labelled(LogicalPlan rows, String changeType) {
        Expression label = new Expression.Literal(StringType.STRING, Bytes.of(changeType));
        List<Assignment> columns =
                new ArrayList<>(rows.output().stream().map(Assignment::identity).toList());
        columns.add(new Assignment(Column.fresh(DataTarget.CHANGE_TYPE.name(), label), label));
        return new LogicalPlan.Project(rows, columns);
    }

    /// Stores deletion vectors for the rows, and returns the files that have rows left.
    public List<AddFile> deleteInPlace(MarkedRows rows) {
        DeletionVectors vectors = new DeletionVectors();
        List<AddFile> files = rows.deleteInto(vectors);
        if (!files.isEmpty()) {
            written.add(vectors.path());
            try {
                vectors.store(transaction.log().table());
            } catch (IOException e) {
                throw transaction.log().failure(e);
            }
        }
        return files;
    }

    /// Runs a query with a small result, and returns its rows boxed.
    public List<List<@Nullable Object>> collect(LogicalPlan query) {
        try (Result result = context.execute(query)) {
            return result.collect();
        }
    }

    /// Whether any of the rows meets the condition.
    public boolean anyMatch(LogicalPlan rows, Expression condition) {
        LogicalPlan matches = LogicalPlan.Project.of(new LogicalPlan.Filter(rows, condition), List.of());
        return !collect(new LogicalPlan.Limit(matches, 0, 1)).isEmpty();
    }

    public Snapshot commit(Operation operation, List<? extends Action> actions) {
        context.checkCancelled();
        List<Action> all = new ArrayList<>(actions);
        if (appVersion != null && heedsRepeats) {
            all.addFirst(appVersion);
        }
        new Optimize(this).compactAfter(actions);
        try {
            return transaction.commit(
                    operation,
                    all,
                    options()
                            .get("userMetadata", SETTING + "commitInfo.userMetadata")
                            .map(FileOptions.Choice::value)
                            .orElse(null));
        } finally {
            context.filesChanged();
        }
    }

    /// A command that changed nothing leaves no version.
    public void commitIfChanged(Operation operation, List<? extends Action> actions) {
        if (!isRepeat()
                && (!actions.isEmpty()
                        || appVersion != null
                        || !metadata().equals(transaction.snapshot().metadata()))) {
            var _ = commit(operation, actions);
        }
    }

    @Override
    public void close() {
        if (transaction.mayHaveCommitted() || (writeIds.isEmpty() && written.isEmpty())) {
            return;
        }
        try {
            for (String path : written) {
                transaction.snapshot().resolve(path).delete();
            }
            if (transaction.log().table().isLocal()) {
                removeUnreported(transaction.log().table());
            }
        } catch (IOException _) {
            // No commit names them, so they do no harm until VACUUM finds them.
        }
    }

    private List<AddFile> writeFiles(
            LogicalPlan rows, boolean changeFiles, List<RowCheck> checks, Map<String, String> moreOptions) {
        Map<String, String> all = new HashMap<>(options);
        all.putAll(moreOptions);
        DataTarget target = DataTarget.of(transaction, changeFiles, checks, all, context.settings());
        try {
            target.files().folder().createFolders();
        } catch (IOException e) {
            throw transaction.log().failure(e);
        }
        writeIds.add(target.files().mark());
        List<AddFile> files = DataTarget.added(context.fill(target, changeFiles ? rows : gathered(rows, all)));
        files.forEach(file -> written.add(file.path()));
        return files;
    }

    /// An optimized write shuffles the rows, so that each partition gets few and large files. Sorted rows stay so.
    private LogicalPlan gathered(LogicalPlan rows, Map<String, String> chosen) {
        boolean optimizes = context.settings().get(Setting.ENHANCEMENTS)
                && new FileOptions(chosen, context.settings())
                        .flag(
                                TableProperty.OPTIMIZE_WRITE.of(metadata()),
                                "optimizeWrite",
                                SETTING + "optimizeWrite.enabled");
        return !optimizes || Plans.isSorted(rows)
                ? rows
                : new LogicalPlan.Repartition(
                        rows,
                        context.settings().get(Setting.SHUFFLE_PARTITIONS),
                        metadata().partitionFields().stream()
                                .<Expression>map(rows.output()::get)
                                .toList(),
                        new LogicalPlan.Placement.Hash(),
                        Sizing.FILES);
    }

    /// The files of a query that failed, which are known by their names.
    private void removeUnreported(Location folder) throws IOException {
        for (FileStatus child : folder.list()) {
            if (child.isFolder() && (child.name().contains("=") || child.name().equals(DataTarget.CHANGE_FOLDER))) {
                removeUnreported(child.location());
            } else if (!child.isFolder() && writeIds.stream().anyMatch(child.name()::contains)) {
                child.location().delete();
            }
        }
    }
}
