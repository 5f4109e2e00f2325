package dev.vonk.engine.delta.upkeep;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.delta.action.Action;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.DeletionVector;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.Feature;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.scan.DeltaScan;
import dev.vonk.delta.schema.Clustering;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.schema.Fields;
import dev.vonk.delta.write.Operation;
import dev.vonk.engine.delta.FileTotals;
import dev.vonk.engine.delta.RowExpressions;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.parquet.ParquetFormat;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.Upkeep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Chooses the files that OPTIMIZE, REORG and auto compaction write anew, and in which groups.
public record Optimize(TableChange change) {
    private static final long FILE_BYTES = 1L << 30;
    private static final long AUTO_FILE_BYTES = 128L << 20;
    private static final int AUTO_FILES = 50;
    private static final long CUBE_BYTES = 100L << 30;
    private static final double DELETED_SHARE = 0.05;

    /// Tags of files. Those that were clustered together make a cube.
    static final String CUBE = "ZCUBE_ID";
    private static final String CUBE_COLUMNS = "ZCUBE_ZORDER_BY";

    Relation run(Upkeep.Optimize asked) {
        Snapshot snapshot = change.transaction().snapshot();
        List<List<String>> clustering = Clustering.paths(snapshot);
        if (Feature.CLUSTERING.isIn(snapshot.protocol()) && !asked.where().isEmpty()) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    "DELTA_CLUSTERING_WITH_PARTITION_PREDICATE",
                    "A clustered table has no partitions, so OPTIMIZE takes no WHERE.");
        } else if (!clustering.isEmpty() && !asked.zOrderBy().isEmpty()) {
            throw analysis(
                    "DELTA_CLUSTERING_WITH_ZORDER_BY",
                    "OPTIMIZE orders this table by the columns of its CLUSTER BY. Leave out ZORDER BY.");
        } else if (asked.full() && clustering.isEmpty()) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    "DELTA_OPTIMIZE_FULL_NOT_SUPPORTED",
                    "OPTIMIZE FULL is for a table with CLUSTER BY.");
        }
        if (asked.vOrder() && !change.context().settings().get(Setting.ENHANCEMENTS)) {
            throw VonkException.unsupported("OPTIMIZE with VORDER while " + Setting.ENHANCEMENTS.key() + " is off");
        }
        asked.zOrderBy().forEach(this::checkZOrder);
        List<AddFile> files = inPartitions(asked.where());
        Rewriting rewriting = new Rewriting(change, asked.vOrder());
        long fileBytes = setting("optimize.maxFileSize", FILE_BYTES);
        Predicate<AddFile> isDue =
                file -> hasManyDeleted(file) || (asked.vOrder() && !file.tags().containsKey(Rewriting.V_ORDER));
        if (!clustering.isEmpty()) {
            String columns = Json.print(Clustering.names(snapshot));
            for (List<AddFile> cube : cubes(files, columns, asked.full(), isDue)) {
                rewriting.order(
                        cube,
                        clustering,
                        true,
                        fileBytes,
                        Map.of(
                                CUBE,
                                UUID.randomUUID().toString(),
                                CUBE_COLUMNS,
                                columns,
                                "ZCUBE_ZORDER_CURVE",
                                "hilbert"));
            }
        } else if (!asked.zOrderBy().isEmpty()) {
            byPartition(files)
                    .forEach(partition -> rewriting.order(partition, asked.zOrderBy(), false, fileBytes, Map.of()));
        } else {
            long small = setting("optimize.minFileSize", FILE_BYTES);
            rewriting.join(bins(
                    files.stream().filter(isDue.or(file -> file.size() < small)).toList(),
                    fileBytes,
                    isDue.or(file -> file.deletionVector() != null)));
        }
        rewriting.commit(operation(asked.where(), asked.zOrderBy(), false)
                .with("isFull", clustering.isEmpty() ? null : asked.full()));
        return OptimizeMetrics.of(rewriting, files, !asked.zOrderBy().isEmpty(), !clustering.isEmpty());
    }

    /// Rewrites the files that still hold deleted rows or dropped columns.
    Relation purge(List<Upkeep.Partitions> where) {
        List<AddFile> files = inPartitions(where);
        ColumnMapping mapping = ColumnMapping.of(change.metadata());
        Set<String> columns = Fields.all(change.metadata().schema()).stream()
                .map(mapping::physicalName)
                .collect(toSet());
        ParquetFormat parquet = new ParquetFormat(Map.of(), change.context().settings());
        Predicate<AddFile> hasDropped = file -> mapping != ColumnMapping.NONE
                && Fields.all(parquet.schema(
                                DataFile.at(change.transaction().snapshot().resolve(file.path()))))
                        .stream()
                        .anyMatch(field -> !columns.contains(field.name()));
        Rewriting rewriting = new Rewriting(change, false);
        rewriting.join(bins(
                files.stream()
                        .filter(file -> file.deletionVector() != null || hasDropped.test(file))
                        .toList(),
                setting("optimize.maxFileSize", FILE_BYTES),
                _ -> true));
        rewriting.commit(
                Operation.named("REORG").with("predicate", texts(where)).with("applyPurge", true));
        return OptimizeMetrics.of(rewriting, files, false, false);
    }

    /// Has the commit of `actions` followed by a compaction of the partitions that it adds to, if the table or the
    /// session asks for that.
    public void compactAfter(List<? extends Action> actions) {
        String mode = change.options()
                .get(TableChange.SETTING + "autoCompact.enabled")
                .map(choice -> choice.oneOf("false", "true", "auto", "legacy"))
                .orElseGet(() -> TableProperty.AUTO_COMPACT.of(change.metadata()));
        if (mode.equals("false")) {
            return;
        }
        List<AddFile> added = actions.stream()
                .filter(AddFile.class::isInstance)
                .map(AddFile.class::cast)
                .filter(AddFile::dataChange)
                .toList();
        if (!added.isEmpty()) {
            change.transaction().afterCommit(_ -> {
                try (TableChange next = TableChange.of(change.transaction().log(), Map.of(), change.context())) {
                    new Optimize(next).compactAround(added);
                }
            });
        }
    }

    private void compactAround(List<AddFile> added) {
        long fileBytes = setting("autoCompact.maxFileSize", AUTO_FILE_BYTES);
        long small = setting("autoCompact.minFileSize", fileBytes / 2);
        long fewest = setting("autoCompact.minNumFiles", AUTO_FILES);
        DeltaScan table = table();
        Set<List<@Nullable Object>> touched =
                added.stream().map(table::partition).collect(toSet());
        List<AddFile> files = table.files().stream()
                .filter(file -> file.size() < small
                        && file.clusteringProvider() == null
                        && touched.contains(table.partition(file)))
                .toList();
        Rewriting rewriting = new Rewriting(change, false);
        rewriting.join(bins(
                byPartition(files).stream()
                        .filter(partition -> partition.size() >= fewest)
                        .flatMap(List::stream)
                        .toList(),
                fileBytes,
                _ -> false));
        rewriting.commit(operation(List.of(), List.of(), true));
    }

    /// New files, and cubes that are still small, are clustered together. What was clustered by other columns
    /// stays unless `full`.
    private List<List<AddFile>> cubes(List<AddFile> files, String columns, boolean full, Predicate<AddFile> isDue) {
        long least = setting("optimize.clustering.mergeStrategy.minCubeSize.threshold", CUBE_BYTES);
        Predicate<AddFile> isCurrent = file ->
                file.clusteringProvider() != null && columns.equals(file.tags().get(CUBE_COLUMNS));
        Map<String, List<AddFile>> cubes = files.stream()
                .filter(isCurrent)
                .collect(groupingBy(file -> file.tags().getOrDefault(CUBE, "")));
        List<AddFile> due = new ArrayList<>(files.stream()
                .filter(file ->
                        isDue.test(file) || (!isCurrent.test(file) && (full || file.clusteringProvider() == null)))
                .toList());
        List<List<AddFile>> small = cubes.values().stream()
                .filter(cube -> FileTotals.bytes(cube) < least)
                .toList();
        if (!due.isEmpty() || small.size() > 1) {
            small.forEach(cube -> cube.stream().filter(isDue.negate()).forEach(due::add));
        }
        return bins(
                due,
                setting("optimize.clustering.mergeStrategy.minCubeSize.targetCubeSize", least + least / 2),
                _ -> true);
    }

    /// Packs each partition's files into groups of up to `bytes`. Files stay in the order in which they were
    /// added, which is often that of time.
    private List<List<AddFile>> bins(List<AddFile> files, long bytes, Predicate<AddFile> isDueAlone) {
        List<List<AddFile>> bins = new ArrayList<>();
        for (List<AddFile> partition : byPartition(files)) {
            long room = -1;
            List<AddFile> ordered = new ArrayList<>(partition);
            // A file that fills most of a group must not stand between small ones.
            ordered.sort(Comparator.comparingLong(file -> file.size() > bytes / 2 ? file.size() : 0));
            for (AddFile file : ordered) {
                if (file.size() > room) {
                    bins.add(new ArrayList<>());
                    room = bytes;
                }
                bins.getLast().add(file);
                room -= file.size();
            }
        }
        bins.removeIf(bin -> bin.size() == 1 && !isDueAlone.test(bin.getFirst()));
        return bins;
    }

    private List<List<AddFile>> byPartition(List<AddFile> files) {
        DeltaScan table = table();
        Map<List<@Nullable Object>, List<AddFile>> partitions = new LinkedHashMap<>();
        files.forEach(file -> partitions
                .computeIfAbsent(table.partition(file), _ -> new ArrayList<>())
                .add(file));
        return List.copyOf(partitions.values());
    }

    private List<AddFile> inPartitions(List<Upkeep.Partitions> where) {
        List<Column> columns = RowExpressions.columns(change.metadata().schema());
        List<Column> partitionColumns =
                change.metadata().partitionFields().stream().map(columns::get).toList();
        List<AddFile> files = change.transaction().snapshot().files();
        for (Upkeep.Partitions each : where) {
            Expression test =
                    RowExpressions.bind(each.condition(), columns, "the condition of OPTIMIZE", change.context());
            if (!partitionColumns.containsAll(Expressions.columns(test))) {
                throw analysis(
                        "DELTA_NON_PARTITION_COLUMN_REFERENCE",
                        "The condition " + each.sql() + " may use only the partition columns, "
                                + change.metadata().partitionColumns() + ".");
            } else if (test.type() != SimpleType.BOOLEAN) {
                throw analysis(
                        "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN", "The condition " + each.sql() + " must be BOOLEAN.");
            }
            files = change.inPartitions(files, test, partitionColumns);
        }
        return files;
    }

    private void checkZOrder(List<String> path) {
        Metadata metadata = change.metadata();
        String name = String.join(".", path);
        Optional<List<Field>> fields = Clustering.fields(metadata, path);
        if (fields.isEmpty()) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "DELTA_ZORDERING_COLUMN_DOES_NOT_EXIST",
                    "The table has no column " + name + " to order by.");
        } else if (metadata.partitionFields().contains(metadata.position(path.getFirst()))) {
            throw new VonkException(
                    VonkException.Kind.ILLEGAL_ARGUMENT,
                    "DELTA_ZORDERING_ON_PARTITION_COLUMN",
                    name + " is a partition column, so each file has one value of it already.");
        }
        DataType type = fields.get().getLast().type();
        boolean checks =
                change.options().flag(true, TableChange.SETTING + "optimize.zorder.checkStatsCollection.enabled");
        if (!Types.isOrdered(type)
                || (checks
                        && !Clustering.isIndexed(metadata, change.transaction().protocol(), fields.get()))) {
            throw analysis(
                    "DELTA_ZORDERING_ON_COLUMN_WITHOUT_STATS",
                    "The log keeps no statistics for " + name + ", so ordering by it would skip no file.");
        }
    }

    private Operation operation(List<Upkeep.Partitions> where, List<List<String>> zOrderBy, boolean auto) {
        return Operation.named("OPTIMIZE")
                .with("predicate", texts(where))
                .with(
                        "zOrderBy",
                        zOrderBy.stream().map(path -> String.join(".", path)).toList())
                .with("clusterBy", Clustering.names(change.transaction().snapshot()))
                .with("auto", auto);
    }

    private static List<String> texts(List<Upkeep.Partitions> where) {
        return where.stream().map(Upkeep.Partitions::sql).toList();
    }

    private static boolean hasManyDeleted(AddFile file) {
        return file.deletionVector() instanceof DeletionVector deleted
                && deleted.cardinality() > DELETED_SHARE * file.statistics().rows();
    }

    private DeltaScan table() {
        return DeltaScan.of(change.transaction().snapshot(), change.context().settings());
    }

    private long setting(String name, long fallback) {
        return Math.max(1, Maintenance.number(change.options(), name, fallback));
    }
}
