package dev.vonk.delta.scan;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.PartitionStrings;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.schema.Fields;
import dev.vonk.delta.schema.SchemaRules;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.Estimates;
import dev.vonk.formats.file.PartitionSplit;
import dev.vonk.formats.file.PartitionValues;
import dev.vonk.formats.parquet.ParquetFormat;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import java.time.ZoneId;
/// Some files of a Delta table, as a table to scan. Files are skipped by their partition values and by the log's
/// statistics before any is opened.
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

public final class DeltaScan implements Table {
    /// The position of a row's file in [#files].
    public static final Field FILE = new Field("_vonk_file", SimpleType.INT, false);

    /// The index of a row in its file, deleted rows counted.
    public static final Field ROW = new Field("_vonk_row", SimpleType.LONG, false);

    private static final int SAMPLED_FILES = 64;

    private final Location table;
    private final List<AddFile> files;
    private final boolean positions;
    private final StructType schema;
    private final StructType physical;
    private final StructType fileSchema;
    private final List<Field> partitionColumns;
    private final List<Integer> sources = new ArrayList<>();
    private final ParquetFormat format;
    private final ZoneId zone;
    private final Map<Map<String, String>, List<@Nullable Object>> partitions = new ConcurrentHashMap<>();
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();
    private volatile long rows = -1;

    public static DeltaScan of(Snapshot snapshot, Settings settings) {
        return new DeltaScan(snapshot.table(), snapshot.metadata(), snapshot.files(), false, settings);
    }

    /// @param metadata says which columns to read. One that a file lacks is null.
    /// @param positions whether [#FILE] and [#ROW] follow the table's columns
    public DeltaScan(Location table, Metadata metadata, List<AddFile> files, boolean positions, Settings settings) {
        this.table = table;
        this.files = files;
        this.positions = positions;
        ColumnMapping mapping = ColumnMapping.of(metadata);
        physical = mapping.physical(metadata.schema());
        List<Integer> partitionFields = metadata.partitionFields();
        partitionColumns = partitionFields.stream().map(physical.fields()::get).toList();
        List<Field> inFiles = new ArrayList<>();
        for (Field field : physical.fields()) {
            int partition = partitionFields.indexOf(sources.size());
            sources.add(partition < 0 ? inFiles.size() : ~partition);
            if (partition < 0) {
                inFiles.add(field);
            }
        }
        fileSchema = new StructType(inFiles);
        List<Field> fields =
                new ArrayList<>(Fields.withoutInternalNotes(metadata.schema()).fields());
        if (positions) {
            fields.addAll(List.of(FILE, ROW));
            sources.addAll(List.of(~partitionFields.size(), inFiles.size()));
        }
        schema = new StructType(fields);
        zone = settings.get(Setting.TIME_ZONE);
        format = new ParquetFormat(
                Map.of("parquet.fieldId.read.enabled", String.valueOf(mapping == ColumnMapping.ID)),
                settings.without(Setting.CASE_SENSITIVE.key()));
    }

    public List<AddFile> files() {
        return files;
    }

    /// A file's value for each partition column, boxed.
    public List<@Nullable Object> partition(AddFile file) {
        return partitionColumns.isEmpty()
                ? List.of()
                : partitions.computeIfAbsent(file.partitionValues(), texts -> {
                    Map<String, String> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                    inAnyCase.putAll(texts);
                    List<@Nullable Object> values = new ArrayList<>();
                    partitionColumns.forEach(
                            column -> values.add(PartitionStrings.parse(column, inAnyCase.get(column.name()), zone)));
                    return values;
                });
    }

    /// Whether the log leaves it open that a file, of this scan or not, has a row for `pruner`.
    public boolean mayMatch(AddFile file, Pruner pruner) {
        PartitionValues constants = constants(file, 0);
        return constants.mayMatch(pruner) && mayMatchStatistics(file, constants.forFiles(pruner));
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        List<Split> splits = new ArrayList<>();
        Map<List<@Nullable Object>, Boolean> matching = new HashMap<>();
        for (int i = 0; i < files.size(); i++) {
            AddFile file = files.get(i);
            PartitionValues constants = constants(file, i);
            Pruner inFile = LiveRowsSplit.forFile(
                    constants.forFiles(pruner), fileSchema.fields().size());
            boolean matches = matching.computeIfAbsent(constants.values(), _ -> {
                boolean any = constants.mayMatch(pruner);
                pruner.count(Metric.PARTITIONS_PRUNED, any || positions ? 0 : 1);
                return any;
            });
            List<Split> parts = matches && mayMatchStatistics(file, inFile)
                    ? format.splits(open(file), fileSchema, inFile)
                    : List.of();
            pruner.count(parts.isEmpty() ? Metric.FILES_PRUNED : Metric.FILES_READ, 1);
            for (Split part : parts) {
                Split live = positions || file.deletionVector() != null
                        ? new LiveRowsSplit(
                                part,
                                table,
                                file.deletionVector(),
                                fileSchema.fields().size())
                        : part;
                splits.add(constants.values().isEmpty() ? live : new PartitionSplit(live, constants));
            }
        }
        return splits;
    }

    @Override
    public String name() {
        return "delta " + table;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public List<String> inputFiles() {
        return files.stream()
                .map(file -> FilePaths.resolve(table, file.path()).uri())
                .toList();
    }

    @Override
    public long sizeInBytes() {
        return files.stream().mapToLong(AddFile::size).sum();
    }

    @Override
    public void adoptEstimates(long counted, Map<Integer, ColumnStatistics> fields) {
        rows = counted;
        statistics.putAll(fields);
    }

    @Override
    public long estimatedRows() {
        if (rows < 0) {
            List<AddFile> sample = sample();
            rows = Math.round(scale(sample)
                    * sample.stream()
                            .mapToLong(file -> file.liveRows() >= 0 ? file.liveRows() : format.rows(open(file)))
                            .sum());
        }
        return rows;
    }

    /// The log has no counts of distinct values, so these come from the footers of some files.
    @Override
    public ColumnStatistics statistics(int field) {
        return field >= physical.fields().size()
                ? ColumnStatistics.UNKNOWN
                : statistics.computeIfAbsent(field, _ -> {
                    int source = sources.get(field);
                    if (source >= 0) {
                        List<AddFile> sample = sample();
                        return Estimates.merge(
                                sample.stream()
                                        .map(file -> format.statistics(
                                                open(file), fileSchema.fields().get(source)))
                                        .toList(),
                                scale(sample));
                    }
                    double rowsPerByte = (double) estimatedRows() / Math.max(1, bytes(files));
                    Map<@Nullable Object, Long> sizes = new HashMap<>();
                    files.forEach(file -> sizes.merge(partition(file).get(~source), file.size(), Long::sum));
                    return Estimates.merge(
                            sizes.entrySet().stream()
                                    .map(each -> PartitionValues.statistics(
                                            each.getKey(), Math.round(rowsPerByte * each.getValue())))
                                    .toList(),
                            1);
                });
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof DeltaScan that
                && table.equals(that.table)
                && schema.equals(that.schema)
                && physical.equals(that.physical)
                && format.equals(that.format)
                && files.equals(that.files);
    }

    @Override
    public int hashCode() {
        return table.hashCode();
    }

    private PartitionValues constants(AddFile file, int position) {
        List<@Nullable Object> values = partition(file);
        if (positions) {
            values = new ArrayList<>(values);
            values.add((long) position);
        }
        return new PartitionValues(schema, sources, values);
    }

    private boolean mayMatchStatistics(AddFile file, Pruner inFile) {
        return inFile.mayMatch(field -> field >= fileSchema.fields().size()
                        || SchemaRules.isNested(fileSchema.fields().get(field).type())
                ? ColumnStatistics.UNKNOWN
                : file.statistics().of(fileSchema.fields().get(field)));
    }

    /// A look at a local file is cheap, and keeps caches from answering for one that VACUUM has deleted.
    private DataFile open(AddFile file) {
        Location location = FilePaths.resolve(table, file.path());
        return location.isLocal()
                ? DataFile.at(location)
                : new DataFile(location, file.size(), file.modificationTime(), "");
    }

    private List<AddFile> sample() {
        return files.size() <= SAMPLED_FILES
                ? files
                : IntStream.range(0, SAMPLED_FILES)
                        .mapToObj(i -> files.get((int) (i * (files.size() - 1L) / (SAMPLED_FILES - 1))))
                        .toList();
    }

    private double scale(List<AddFile> sample) {
        return sample.size() == files.size() ? 1 : (double) bytes(files) / Math.max(1, bytes(sample));
    }

    private static long bytes(List<AddFile> files) {
        return files.stream().mapToLong(AddFile::size).sum();
    }
}
