package dev.vonk.delta.scan;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.Values;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.PartitionStrings;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.schema.Fields;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.FileTable;
import dev.vonk.formats.file.PartitionValues;
import dev.vonk.formats.file.Partitioning;
import dev.vonk.formats.parquet.ParquetFormat;
import dev.vonk.formats.storage.Location;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.FileColumn;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableDescription;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Some files of a Delta table, as a table to scan. Files are skipped by their partition values and by the log's
/// statistics before any is opened, and the rest is left to a [FileTable] of the columns' physical names.
public final class DeltaScan implements Table {
    /// The position of a row's file in [#files].
    public static final Field FILE = new Field("_vonk_file", SimpleType.INT, false);

    /// The index of a row in its file, deleted rows counted.
    public static final Field ROW = new Field("_vonk_row", SimpleType.LONG, false);

    private static final int SAMPLED_FILES = 256;

    /// What follows the table's columns.
    private enum Extra {
        NOTHING,
        POSITIONS,
        FILE_COLUMNS
    }

    private final Location table;
    private final Metadata metadata;
    private final List<AddFile> files;
    private final Extra extra;
    private final Settings settings;
    private final StructType schema;
    private final StructType physical;
    private final List<Integer> partitionFields;
    private final DeltaFiles format;
    private final Map<Map<String, String>, List<@Nullable Object>> partitions = new ConcurrentHashMap<>();
    private @Nullable Table all;
    private volatile long rows = -1;

    public static DeltaScan of(Snapshot snapshot, Settings settings) {
        return new DeltaScan(snapshot.table(), snapshot.metadata(), snapshot.files(), false, settings);
    }

    /// @param metadata says which columns to read. One that a file lacks is null.
    /// @param positions whether [#FILE] and [#ROW] follow the table's columns
    public DeltaScan(Location table, Metadata metadata, List<AddFile> files, boolean positions, Settings settings) {
        this(table, metadata, files, positions ? Extra.POSITIONS : Extra.NOTHING, settings);
    }

    private DeltaScan(Location table, Metadata metadata, List<AddFile> files, Extra extra, Settings settings) {
        this.table = table;
        this.metadata = metadata;
        this.files = files;
        this.extra = extra;
        this.settings = settings.without(Setting.CASE_SENSITIVE.key());
        ColumnMapping mapping = ColumnMapping.of(metadata);
        List<Field> more = switch (extra) {
            case NOTHING -> List.of();
            case POSITIONS -> List.of(FILE, ROW);
            case FILE_COLUMNS -> List.of(FileColumn.ROW_INDEX.field());
        };
        physical = plus(mapping.physical(metadata.schema()), more.stream());
        schema = plus(
                plus(Fields.withoutInternalNotes(metadata.schema()), more.stream()),
                Stream.of(FileColumn.values())
                        .filter(column -> extra == Extra.FILE_COLUMNS && column != FileColumn.ROW_INDEX)
                        .map(FileColumn::field));
        partitionFields = metadata.partitionFields();
        format = new DeltaFiles(
                new ParquetFormat(
                        Map.of("parquet.fieldId.read.enabled", String.valueOf(mapping == ColumnMapping.ID)),
                        this.settings),
                table,
                extra != Extra.NOTHING);
    }

    public List<AddFile> files() {
        return files;
    }

    /// A file's value for each partition column, boxed.
    public List<@Nullable Object> partition(AddFile file) {
        return partitionFields.isEmpty()
                ? List.of()
                : partitions.computeIfAbsent(file.partitionValues(), texts -> {
                    Map<String, String> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                    inAnyCase.putAll(texts);
                    List<@Nullable Object> values = new ArrayList<>();
                    partitionColumns()
                            .forEach(column -> values.add(PartitionStrings.parse(
                                    column, inAnyCase.get(column.name()), settings.get(Setting.TIME_ZONE))));
                    return values;
                });
    }

    /// Whether the log leaves it open that a file, of this scan or not, has a row for `pruner`.
    public boolean mayMatch(AddFile file, Pruner pruner) {
        return mayMatchStatistics(file, pruner)
                && pruner.fields().stream()
                        .filter(partitionFields::contains)
                        .allMatch(field -> pruner.mayMatch(
                                field,
                                Values.toVector(
                                        physical.fields().get(field).type(),
                                        Collections.singletonList(partitionValue(file, field)))));
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        int[] kept = IntStream.range(0, files.size())
                .filter(i -> pruner.fields().isEmpty() || mayMatchStatistics(files.get(i), pruner))
                .toArray();
        pruner.count(Metric.FILES_PRUNED, files.size() - kept.length);
        return (kept.length == files.size() ? all() : fileTable(IntStream.of(kept))).splits(pruner);
    }

    @Override
    public String name() {
        return "delta " + table;
    }

    @Override
    public String scanName() {
        return TableDescription.FILE_SCAN;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public List<String> inputFiles() {
        return all().inputFiles();
    }

    @Override
    public Table withFileColumns() {
        return new DeltaScan(table, metadata, files, Extra.FILE_COLUMNS, settings);
    }

    @Override
    public boolean canReadMembers() {
        return true;
    }

    @Override
    public Table withMembers(Map<Integer, DataType> types) {
        List<Field> fields = new ArrayList<>(metadata.schema().fields());
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            fields.set(i, Fields.withType(field, Fields.narrow(field.type(), types.getOrDefault(i, field.type()))));
        }
        return new DeltaScan(table, metadata.withSchema(new StructType(fields)), files, extra, settings);
    }

    @Override
    public long exactRows() {
        return files.stream().allMatch(file -> file.liveRows() >= 0)
                ? files.stream().mapToLong(AddFile::liveRows).sum()
                : all().exactRows();
    }

    /// The log's bounds may be wider than the values, so these come from the footers.
    @Override
    public ColumnStatistics exactStatistics(int field) {
        return field < metadata.schema().fields().size() ? all().exactStatistics(field) : ColumnStatistics.UNKNOWN;
    }

    @Override
    public boolean isPartitionedBy(int field) {
        return partitionFields.contains(field);
    }

    @Override
    public long sizeInBytes() {
        return bytes(files);
    }

    @Override
    public void adoptEstimates(long counted, Map<Integer, ColumnStatistics> fields) {
        rows = counted;
        all().adoptEstimates(counted, fields);
    }

    @Override
    public long estimatedRows() {
        if (rows < 0) {
            int count = Math.min(files.size(), SAMPLED_FILES);
            List<AddFile> sample = IntStream.range(0, count)
                    .mapToObj(i -> files.get((int) ((long) i * files.size() / count)))
                    .toList();
            rows = sample.stream().anyMatch(file -> file.liveRows() < 0)
                    ? all().estimatedRows()
                    : Math.round((double) bytes(files)
                            / Math.max(1, bytes(sample))
                            * sample.stream().mapToLong(AddFile::liveRows).sum());
        }
        return rows;
    }

    /// The log has no counts of distinct values, so these come from the footers of some files.
    @Override
    public ColumnStatistics statistics(int field) {
        return field < metadata.schema().fields().size() ? all().statistics(field) : ColumnStatistics.UNKNOWN;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof DeltaScan that
                && schema.equals(that.schema)
                && physical.equals(that.physical)
                && format.equals(that.format)
                && files.equals(that.files);
    }

    @Override
    public int hashCode() {
        return table.hashCode();
    }

    private boolean mayMatchStatistics(AddFile file, Pruner pruner) {
        return pruner.mayMatch(field -> {
            if (partitionFields.contains(field)) {
                return PartitionValues.statistics(partitionValue(file, field), 1);
            }
            return field >= metadata.schema().fields().size()
                            || Types.isNested(physical.fields().get(field).type())
                    ? ColumnStatistics.UNKNOWN
                    : file.statistics().of(physical.fields().get(field));
        });
    }

    private @Nullable Object partitionValue(AddFile file, int field) {
        return partition(file).get(partitionFields.indexOf(field));
    }

    private List<Field> partitionColumns() {
        return partitionFields.stream().map(physical.fields()::get).toList();
    }

    private synchronized Table all() {
        if (all == null) {
            all = fileTable(IntStream.range(0, files.size()));
        }
        return all;
    }

    /// [#FILE] is one more partition column there.
    private Table fileTable(IntStream positions) {
        Map<List<@Nullable Object>, List<DataFile>> grouped = new LinkedHashMap<>();
        positions.forEach(position -> {
            List<@Nullable Object> values = partition(files.get(position));
            if (extra == Extra.POSITIONS) {
                values = new ArrayList<>(values);
                values.add((long) position);
            }
            grouped.computeIfAbsent(values, _ -> new ArrayList<>()).add(DeltaFiles.of(table, files.get(position)));
        });
        Partitioning partitioning = new Partitioning(
                Stream.concat(partitionColumns().stream(), Stream.of(FILE).filter(_ -> extra == Extra.POSITIONS))
                        .toList(),
                grouped.entrySet().stream()
                        .map(each -> new Partitioning.Partition(each.getKey(), each.getValue()))
                        .toList());
        // Rows that a command passed over would be lost, and a query's answer would be of no version of the table.
        FileOptions strict =
                new FileOptions(Map.of("ignoreCorruptFiles", "false", "ignoreMissingFiles", "false"), settings);
        FileTable plain = FileTable.of(name(), format, physical, partitioning, strict);
        return extra == Extra.FILE_COLUMNS ? plain.withFileColumns() : plain;
    }

    private static StructType plus(StructType struct, Stream<Field> more) {
        return new StructType(Stream.concat(struct.fields().stream(), more).toList());
    }

    private static long bytes(List<AddFile> files) {
        return files.stream().mapToLong(AddFile::size).sum();
    }
}
