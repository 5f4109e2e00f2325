package dev.vonk.engine.delta;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.stream.Collectors.toSet;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.schema.Clustering;
import dev.vonk.delta.schema.SchemaMerge;
import dev.vonk.delta.schema.SchemaRules;
import dev.vonk.delta.write.Operation;
import dev.vonk.engine.command.CommandContext;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.Locations;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.syntax.Command;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.SqlParser;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Appends rows to a Delta table, or puts them in the place of some or all that it has.
public record DeltaWrite(TableChange change) {
    /// A write whose files are on disk, and that only waits for its commit.
    public record Prepared(Operation operation, List<Action> actions) {}

    /// `df.write.format("delta").save(path)`.
    public static void save(Command.Write write, CommandContext context) {
        LogicalPlan rows = context.analyze(write.input());
        DeltaLog log = DeltaLog.at(Location.of(write.path(), write.options(), context.settings()));
        boolean onlyNew = write.mode() == Command.SaveMode.IGNORE || write.mode() == Command.SaveMode.ERROR_IF_EXISTS;
        try (TableChange change = new TableChange(log, write.options(), context)) {
            if (change.isRepeat()
                    || (write.mode() == Command.SaveMode.IGNORE
                            && change.transaction().snapshot().exists())) {
                return;
            } else if (onlyNew && change.transaction().snapshot().exists()) {
                throw analysis(
                        "DELTA_PATH_EXISTS",
                        "There is a Delta table at " + log.table()
                                + " already. Write with the mode \"overwrite\" or \"append\", or choose another path.");
            } else if (write.format() == null
                    && !change.transaction().snapshot().exists()
                    && Locations.exists(log.table().child("_SUCCESS"))) {
                // Spark's default is Parquet, so such a job means the files that are there. A new log would hide them.
                if (write.mode() == Command.SaveMode.IGNORE) {
                    return;
                }
                throw analysis(
                        "DELTA_INVALID_FORMAT",
                        log.table()
                                + " holds plain files, and a write that names no format makes a Delta table. Name their format, or use CONVERT TO DELTA.");
            } else if (!change.transaction().snapshot().exists()) {
                change.transaction()
                        .replaceMetadata(change.metadata()
                                .withSchema(SchemaMerge.asNewColumns(rows.schema()))
                                .withPartitionColumns(write.partitionBy())
                                .withProperties(newProperties(write.options(), Map.of(), context.settings())));
            }
            Prepared prepared = new DeltaWrite(change)
                    .prepare(rows, write.mode() == Command.SaveMode.OVERWRITE, write.partitionBy(), null);
            new DeltaWrite(change).cluster(write.clusterBy(), write.mode() == Command.SaveMode.OVERWRITE);
            String mode = switch (write.mode()) {
                case APPEND -> "Append";
                case OVERWRITE -> "Overwrite";
                case IGNORE -> "Ignore";
                case ERROR_IF_EXISTS -> "ErrorIfExists";
            };
            var _ = change.commit(prepared.operation().with("mode", mode), prepared.actions());
        }
    }

    /// The properties of a new table: the session's defaults, then the options that begin with `delta.`, then its
    /// own.
    public static Map<String, String> newProperties(
            Map<String, String> options, Map<String, String> given, Settings settings) {
        Map<String, String> ofDelta = new HashMap<>(options);
        ofDelta.keySet().removeIf(key -> !key.toLowerCase(Locale.ROOT).startsWith("delta."));
        Map<String, String> properties = new TreeMap<>(TableProperty.defaults(settings));
        properties.putAll(TableProperty.validate(ofDelta, settings));
        properties.putAll(TableProperty.validate(given, settings));
        return properties;
    }

    /// Pairs columns by name, and heeds the change's options.
    ///
    /// @param partitionBy what the user said of the partitioning, or nothing
    /// @param replaced the rows that an overwrite replaces, in the place of the option `replaceWhere`
    public Prepared prepare(LogicalPlan rows, boolean overwrite, List<String> partitionBy, @Nullable Expr replaced) {
        FileOptions options = change.options();
        Optional<String> replaceWhere =
                options.get("replaceWhere").filter(_ -> overwrite).map(FileOptions.Choice::value);
        Expr condition = replaced != null
                ? replaced
                : replaceWhere.map(SqlParser::expression).orElse(null);
        options.require("true", "dataChange");
        options.get("replaceOn", "replaceUsing").ifPresent(FileOptions.Choice::refuse);
        if (replaceWhere.isPresent() && options.get("partitionOverwriteMode").isPresent() && isDynamic()) {
            throw illegal(
                    "DELTA_REPLACE_WHERE_WITH_DYNAMIC_PARTITION_OVERWRITE",
                    "A write takes replaceWhere or a dynamic partition overwrite, not both.");
        }
        boolean replacesSchema = overwrite && condition == null && options.flag(false, "overwriteSchema");
        if (replacesSchema
                && isDynamic()
                && !change.metadata().partitionColumns().isEmpty()
                && change.transaction().snapshot().exists()) {
            throw illegal(
                    "DELTA_OVERWRITE_SCHEMA_WITH_DYNAMIC_PARTITION_OVERWRITE",
                    "overwriteSchema replaces the whole table, so it cannot go with a dynamic partition overwrite.");
        }
        adaptSchema(SchemaRules.requireDistinct(rows.schema()), partitionBy, replacesSchema);
        change.noteReads(rows);
        LogicalPlan fitted = new TableRows(change.metadata(), change.context()).byName(rows);
        Operation operation = Operation.named("WRITE")
                .with("mode", overwrite ? "Overwrite" : "Append")
                .with("partitionBy", partitionBy)
                .with("predicate", replaceWhere.orElse(null));
        if (overwrite && condition != null) {
            return new Replacement(change, condition, Instant.now()).prepare(fitted, operation);
        }
        List<AddFile> added = change.write(fitted, List.of());
        List<AddFile> removed = !overwrite
                ? List.of()
                : !replacesSchema
                                && isDynamic()
                                && !change.metadata().partitionColumns().isEmpty()
                        ? inPartitionsOf(added)
                        : change.transaction().readAllFiles();
        return prepared(operation, added, overwrite ? removed : null);
    }

    /// Heeds a writer's `clusterBy`, which only a new table or `overwriteSchema` may change.
    public void cluster(List<String> columns, boolean overwrite) {
        if (change.transaction().snapshot().exists()
                && !(overwrite && change.options().flag(false, "overwriteSchema"))) {
            requireClustering(columns);
        } else if (!columns.isEmpty()) {
            change.transaction().clusterBy(columns);
        }
    }

    public void requireClustering(List<String> columns) {
        List<String> found = Clustering.names(change.transaction().snapshot());
        if (!columns.isEmpty() && !columns.toString().equalsIgnoreCase(found.toString())) {
            throw analysis(
                    "DELTA_CLUSTERING_COLUMNS_MISMATCH",
                    "The table is clustered by " + found + ", and not by " + columns
                            + ". Change that with ALTER TABLE ... CLUSTER BY.");
        }
    }

    /// Whether an overwrite replaces only the partitions that it has rows for.
    public boolean isDynamic() {
        return change.options()
                .get("partitionOverwriteMode", "spark.sql.sources.partitionOverwriteMode")
                .filter(mode -> mode.oneOf("static", "dynamic").equals("dynamic"))
                .isPresent();
    }

    /// Whether the rows may add columns to the table.
    public boolean mergesSchema() {
        return change.options().flag(false, "mergeSchema", "spark.databricks.delta.schema.autoMerge.enabled");
    }

    /// @param removed null for an append
    public static Prepared prepared(Operation operation, List<AddFile> added, @Nullable List<AddFile> removed) {
        List<Action> actions = new ArrayList<>(added);
        Operation measured = operation
                .withMetric("numFiles", added.size())
                .withMetric("numOutputRows", FileTotals.liveRows(added))
                .withMetric("numOutputBytes", FileTotals.bytes(added));
        if (removed != null) {
            removed.forEach(file -> actions.add(file.remove(true)));
            measured = measured.withMetric("numRemovedFiles", removed.size())
                    .withMetric("numRemovedBytes", FileTotals.bytes(removed));
        }
        return new Prepared(measured, actions);
    }

    private void adaptSchema(StructType rows, List<String> partitionBy, boolean replaces) {
        Metadata metadata = change.metadata();
        if (replaces) {
            change.transaction()
                    .replaceMetadata(
                            metadata.withSchema(SchemaMerge.asNewColumns(rows)).withPartitionColumns(partitionBy));
            return;
        }
        boolean widening = TableProperty.TYPE_WIDENING.of(metadata);
        StructType merged = new SchemaMerge(widening && mergesSchema(), widening, false).merge(metadata.schema(), rows);
        if (!partitionBy.isEmpty()
                && !partitionBy.stream().map(metadata::position).toList().equals(metadata.partitionFields())) {
            throw analysis(
                    "DELTA_METADATA_MISMATCH",
                    "The table is partitioned by " + metadata.partitionColumns() + ", and the write by " + partitionBy
                            + ". To change that, overwrite the table with the option overwriteSchema.");
        } else if (!merged.equals(metadata.schema()) && !mergesSchema()) {
            throw analysis(
                    "DELTA_METADATA_MISMATCH",
                    "The rows are " + rows.simpleName() + ", which the table's schema, "
                            + metadata.schema().simpleName()
                            + ", does not hold. Set the option mergeSchema to extend it, or overwrite the table with overwriteSchema.");
        } else if (!merged.equals(metadata.schema())) {
            change.transaction().updateMetadata(metadata.withSchema(merged));
        }
    }

    /// By value, since writers spell partition values differently.
    private List<AddFile> inPartitionsOf(List<AddFile> added) {
        DeltaScan table = (DeltaScan) change.scan(added, false).table();
        Set<List<@Nullable Object>> partitions =
                added.stream().map(table::partition).collect(toSet());
        return change.transaction().readFiles(file -> partitions.contains(table.partition(file)));
    }

    private static VonkException illegal(String condition, String reason) {
        return new VonkException(VonkException.Kind.ILLEGAL_ARGUMENT, condition, reason);
    }
}
