package dev.vonk.formats.file;

import dev.vonk.data.Setting;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.storage.Parallel;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableDescription;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Files of one format, as they were listed when the table was opened.
public final class FileTable implements Table {
    /// Estimates come from at most this many footers, however many files there are.
    private static final int SAMPLED_FILES = 64;

    private static final int MOST_FOOTERS_FOR_ANSWERS = 1000;

    private final String name;
    private final FileReading reading;
    private final Partitioning partitioning;
    private final SplitPlanner planner;
    private final List<DataFile> sample;
    /// The table's bytes for each byte of the sample.
    private final double scale;
    private final Map<Integer, ColumnStatistics> statistics = new ConcurrentHashMap<>();
    private volatile long rows = -1;

    /// @param declared the schema that the user gave, if any
    public static FileTable open(
            String formatName,
            FileFormat format,
            List<String> paths,
            @Nullable StructType declared,
            FileOptions options) {
        Listing listing = Listing.of(paths, options);
        Partitioning partitioning = Partitioning.discover(listing, declared, options);
        if (declared == null && partitioning.files().isEmpty()) {
            throw VonkException.analysis(
                    "UNABLE_TO_INFER_SCHEMA",
                    "There are no data files at " + String.join(", ", paths) + " to take a schema from."
                            + (listing.entries().isEmpty()
                                    ? ""
                                    : " To read those in its subfolders, set the option recursiveFileLookup."));
        }
        StructType schema = FolderSchema.of(formatName, format, partitioning, declared, options);
        String name = formatName + " " + (paths.isEmpty() ? "" : paths.getFirst())
                + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
        return of(name, format, schema, partitioning, options);
    }

    public static FileTable open(FileFormat format, TableFolders table, FileOptions options) {
        Partitioning partitioning = table.list(options);
        FileTable listed = new FileTable(
                table.name(),
                FileReading.of(format, table.schema(), partitioning.columns(), table.fills(), options),
                partitioning,
                SplitPlanner.of(options.settings()));
        return options.settings().get(Setting.CACHE) ? ListingCache.intern(listed, table.root()) : listed;
    }

    /// A table over files that the caller knows, such as those of a table's log. Nothing is listed.
    ///
    /// @param schema all columns. Those of `partitioning` may stand anywhere in it.
    public static FileTable of(
            String name, FileFormat format, StructType schema, Partitioning partitioning, FileOptions options) {
        return new FileTable(
                name,
                FileReading.of(format, schema, partitioning.columns(), Map.of(), options),
                partitioning,
                SplitPlanner.of(options.settings()));
    }

    private FileTable(String name, FileReading reading, Partitioning partitioning, SplitPlanner planner) {
        this.name = name;
        this.reading = reading;
        this.partitioning = partitioning;
        this.planner = planner;
        reading.format().check(reading.fileSchema());
        List<DataFile> files = withContent(partitioning.files());
        sample = files.size() <= SAMPLED_FILES
                ? files
                : IntStream.range(0, SAMPLED_FILES)
                        .mapToObj(i -> files.get((int) (i * (files.size() - 1L) / (SAMPLED_FILES - 1))))
                        .toList();
        scale = files.isEmpty() ? 1 : (double) bytes(files) / bytes(sample);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FileTable that
                && reading.equals(that.reading)
                && planner.equals(that.planner)
                && partitioning.equals(that.partitioning);
    }

    @Override
    public int hashCode() {
        return schema().hashCode();
    }

    @Override
    public List<String> inputFiles() {
        return partitioning.files().stream().map(file -> file.location().uri()).toList();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String scanName() {
        return TableDescription.FILE_SCAN;
    }

    @Override
    public StructType schema() {
        return reading.schema();
    }

    @Override
    public FileTable withFileColumns() {
        return reading.fileColumns().isEmpty()
                ? new FileTable(
                        name, reading.withFileColumns(partitioning.columns().size()), partitioning, planner)
                : this;
    }

    @Override
    public boolean canReadMembers() {
        return reading.format().isColumnar() && reading.fills().isEmpty();
    }

    @Override
    public Table withMembers(Map<Integer, DataType> types) {
        FileTable narrow = new FileTable(name, reading.withMembers(types), partitioning, planner);
        narrow.adoptEstimates(rows, statistics);
        return narrow;
    }

    @Override
    public long exactRows() {
        return hasCheapFooters()
                ? askAll(reading.format()::rows).stream()
                        .mapToLong(Long::longValue)
                        .sum()
                : -1;
    }

    @Override
    public ColumnStatistics exactStatistics(int field) {
        if (!hasCheapFooters() || field >= firstFileColumn() || isPartitionedBy(field)) {
            return ColumnStatistics.UNKNOWN;
        }
        Field column = schema().fields().get(field);
        return askAll(file -> reading.format().exactStatistics(file, column)).stream()
                .reduce(new ColumnStatistics(null, null, 0, 0, -1), ColumnStatistics::union);
    }

    private <T> List<T> askAll(Function<DataFile, T> question) {
        return lookInto(withContent(partitioning.files()), Tolerance.NONE, file -> {
            reading.format().checkUnchanged(file);
            return question.apply(file);
        });
    }

    /// A file that is passed over when it proves corrupt must be read to tell. The footers of very many files are
    /// better left to tasks.
    private boolean hasCheapFooters() {
        return canReadMembers()
                && reading.tolerance().equals(Tolerance.NONE)
                && fileCount() <= MOST_FOOTERS_FOR_ANSWERS;
    }

    @Override
    public boolean isPartitionedBy(int field) {
        return field < firstFileColumn() && reading.sources().get(field) < 0;
    }

    @Override
    public long sizeInBytes() {
        return bytes(partitioning.files());
    }

    @Override
    public void adoptEstimates(long counted, Map<Integer, ColumnStatistics> fields) {
        rows = counted;
        statistics.putAll(fields);
    }

    @Override
    public long estimatedRows() {
        long known = rows;
        if (known < 0) {
            known = Math.round(scale
                    * lookInto(sample, reading.tolerance(), reading.format()::rows).stream()
                            .mapToLong(Long::longValue)
                            .sum());
            rows = known;
        }
        return known;
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return statistics.computeIfAbsent(field, _ -> {
            int source = reading.sources().get(field);
            if (field >= firstFileColumn()) {
                return ColumnStatistics.UNKNOWN;
            } else if (source < 0) {
                return partitionStatistics(~source);
            }
            Field column = schema().fields().get(field);
            return Estimates.merge(
                    lookInto(
                            sample,
                            reading.tolerance(),
                            file -> reading.format().statistics(file, column)),
                    scale);
        });
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        return planner.splits(reading, partitioning, pruner, this::rowsPerByte);
    }

    /// What `look` finds in each of the files that are not passed over, in their order.
    static <T> List<T> lookInto(List<DataFile> files, Tolerance tolerance, Function<DataFile, T> look) {
        boolean local = files.isEmpty() || files.getFirst().location().isLocal();
        try {
            return Parallel.map(local, files, file -> tolerance.attempt(() -> look.apply(file))).stream()
                    .flatMap(Optional::stream)
                    .toList();
        } catch (IOException e) {
            throw FileInput.failure(files.getFirst().location(), e);
        }
    }

    int fileCount() {
        return partitioning.partitions().stream()
                .mapToInt(partition -> partition.files().size())
                .sum();
    }

    private int firstFileColumn() {
        return reading.sources().size() - reading.fileColumns().size();
    }

    private double rowsPerByte() {
        return (double) estimatedRows() / Math.max(1, bytes(partitioning.files()));
    }

    private ColumnStatistics partitionStatistics(int column) {
        double rowsPerByte = rowsPerByte();
        List<ColumnStatistics> parts = partitioning.partitions().stream()
                .map(partition -> PartitionValues.statistics(
                        partition.values().get(column), Math.round(rowsPerByte * bytes(partition.files()))))
                .toList();
        return Estimates.merge(parts, 1);
    }

    /// Spark reads a file of no bytes as a file of no rows.
    static List<DataFile> withContent(List<DataFile> files) {
        return files.stream().filter(file -> file.size() > 0).toList();
    }

    private static long bytes(List<DataFile> files) {
        return files.stream().mapToLong(DataFile::size).sum();
    }
}
