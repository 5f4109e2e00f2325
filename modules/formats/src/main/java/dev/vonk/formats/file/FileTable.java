package dev.vonk.formats.file;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.formats.file.Partitioning.Partition;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableDescription;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Files of one format, as they were listed when the table was opened.
public final class FileTable implements Table {
    /// Estimates come from at most this many footers, however many files there are.
    private static final int SAMPLED_FILES = 64;

    private final String name;
    private final FileFormat format;
    private final Partitioning partitioning;
    private final StructType schema;
    private final StructType fileSchema;
    private final Schemas schemas;
    private final Map<String, Object> fills;
    private final List<Integer> sources = new ArrayList<>();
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
        requireSupported(options);
        Schemas schemas = Schemas.of(options);
        Listing listing = Listing.of(paths, options);
        Partitioning partitioning = Partitioning.discover(listing, declared, options);

        List<Field> fields = new ArrayList<>();
        if (declared == null) {
            boolean merge = options.flag(false, "mergeSchema", "spark.sql." + formatName + ".mergeSchema");
            if (partitioning.files().isEmpty()) {
                throw VonkException.analysis(
                        "UNABLE_TO_INFER_SCHEMA",
                        "There are no data files at " + String.join(", ", paths) + " to take a schema from."
                                + (listing.entries().isEmpty()
                                        ? ""
                                        : " To read those in its subfolders, set the option recursiveFileLookup."));
            }
            fields.addAll(infer(format, partitioning.files(), merge, schemas).fields());
        } else {
            schemas.checkDistinct(declared);
            fields.addAll(declared.fields());
            fields.removeAll(partitioning.columns());
        }
        // A partition column that the files hold too keeps its place, and takes its values from the folders.
        for (Field column : partitioning.columns()) {
            int at = schemas.indexOf(fields, column.name());
            if (at < 0) {
                fields.add(column);
            } else {
                fields.set(at, column);
            }
        }
        StructType schema = Schemas.nullable(new StructType(fields));
        schemas.checkDistinct(schema);
        String name = formatName + " " + (paths.isEmpty() ? "" : paths.getFirst())
                + (paths.size() > 1 ? " and " + (paths.size() - 1) + " more" : "");
        return new FileTable(name, format, partitioning, schema, schemas, Map.of());
    }

    public static FileTable open(FileFormat format, TableFolders table, FileOptions options) {
        requireSupported(options);
        return new FileTable(
                table.name(), format, table.list(options), table.schema(), Schemas.of(options), table.fills());
    }

    /// A table over files that the caller knows, such as those of a table's log. Nothing is listed.
    ///
    /// @param schema all columns. Those of `partitioning` may stand anywhere in it.
    public static FileTable of(
            String name, FileFormat format, StructType schema, Partitioning partitioning, FileOptions options) {
        requireSupported(options);
        return new FileTable(name, format, partitioning, schema, Schemas.of(options), Map.of());
    }

    private static void requireSupported(FileOptions options) {
        options.require("false", "ignoreCorruptFiles", "spark.sql.files.ignoreCorruptFiles");
        options.require("false", "ignoreMissingFiles", "spark.sql.files.ignoreMissingFiles");
        options.get("modifiedBefore", "modifiedAfter").ifPresent(FileOptions.Choice::refuse);
    }

    private FileTable(
            String name,
            FileFormat format,
            Partitioning partitioning,
            StructType schema,
            Schemas schemas,
            Map<String, Object> fills) {
        this.name = name;
        this.schemas = schemas;
        this.fills = fills;
        this.format = format;
        this.partitioning = partitioning;
        this.schema = schema;
        List<Field> inFiles = new ArrayList<>();
        for (Field field : schema.fields()) {
            int partitionColumn = schemas.indexOf(partitioning.columns(), field.name());
            sources.add(partitionColumn < 0 ? inFiles.size() : ~partitionColumn);
            if (partitionColumn < 0) {
                inFiles.add(field);
            }
        }
        fileSchema = new StructType(inFiles);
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
                && schema.equals(that.schema)
                && format.equals(that.format)
                && fills.equals(that.fills)
                && partitioning.equals(that.partitioning);
    }

    @Override
    public int hashCode() {
        return schema.hashCode();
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
    public TableDescription describe() {
        List<String> partitionColumns = IntStream.range(0, sources.size())
                .filter(field -> sources.get(field) < 0)
                .mapToObj(field -> schema.fields().get(field).name())
                .toList();
        return new TableDescription(TableDescription.FILE_SCAN, name, schema, partitionColumns);
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public boolean isPartitionedBy(int field) {
        return schemas.indexOf(
                        partitioning.columns(), schema.fields().get(field).name())
                >= 0;
    }

    @Override
    public long estimatedRows() {
        long known = rows;
        if (known < 0) {
            known = Math.round(
                    scale * sample.parallelStream().mapToLong(format::rows).sum());
            rows = known;
        }
        return known;
    }

    @Override
    public ColumnStatistics statistics(int field) {
        return statistics.computeIfAbsent(field, _ -> {
            int source = sources.get(field);
            if (source < 0) {
                return partitionStatistics(~source);
            }
            Field column = schema.fields().get(field);
            return Estimates.merge(
                    sample.stream().map(file -> format.statistics(file, column)).toList(), scale);
        });
    }

    @Override
    public List<Split> splits(Pruner pruner) {
        List<Split> splits = new ArrayList<>();
        for (Partition partition : partitioning.partitions()) {
            PartitionValues values = new PartitionValues(schema, sources, partition.values());
            if (!values.mayMatch(pruner)) {
                pruner.count(Metric.PARTITIONS_PRUNED, 1);
                pruner.count(Metric.FILES_PRUNED, partition.files().size());
                continue;
            }
            for (DataFile file : withContent(partition.files())) {
                PartitionValues constants = withFills(values, file);
                List<Split> ofFile = format.splits(file, fileSchema, constants.forFiles(pruner));
                pruner.count(ofFile.isEmpty() ? Metric.FILES_PRUNED : Metric.FILES_READ, 1);
                for (Split split : ofFile) {
                    splits.add(constants.values().isEmpty() ? split : new PartitionSplit(split, constants));
                }
            }
        }
        return splits;
    }

    /// A column that has a fill, in a file that lacks it, is a constant just as a partition column is.
    private PartitionValues withFills(PartitionValues partition, DataFile file) {
        if (fills.isEmpty()) {
            return partition;
        }
        List<Field> present = format.schema(file).fields();
        List<Integer> filledSources = new ArrayList<>(sources);
        List<@Nullable Object> values = new ArrayList<>(partition.values());
        fills.forEach((column, value) -> {
            if (schemas.indexOf(present, column) < 0) {
                filledSources.set(schema.names().indexOf(column), ~values.size());
                values.add(value);
            }
        });
        return new PartitionValues(schema, filledSources, values);
    }

    private ColumnStatistics partitionStatistics(int column) {
        double rowsPerByte = (double) estimatedRows() / Math.max(1, bytes(partitioning.files()));
        List<ColumnStatistics> parts = partitioning.partitions().stream()
                .map(partition -> PartitionValues.statistics(
                        partition.values().get(column), Math.round(rowsPerByte * bytes(partition.files()))))
                .toList();
        return Estimates.merge(parts, 1);
    }

    private static StructType infer(FileFormat format, List<DataFile> files, boolean merge, Schemas schemas) {
        List<DataFile> readable = withContent(files);
        // If all are empty, the format says so, and names one.
        StructType schema = format.schema(readable.isEmpty() ? files.getFirst() : readable.getFirst());
        for (int i = 1; merge && i < readable.size(); i++) {
            schema = schemas.merge(schema, format.schema(readable.get(i)), readable.get(i));
        }
        return schema;
    }

    /// Spark reads a file of no bytes as a file of no rows.
    private static List<DataFile> withContent(List<DataFile> files) {
        return files.stream().filter(file -> file.size() > 0).toList();
    }

    private static long bytes(List<DataFile> files) {
        return files.stream().mapToLong(DataFile::size).sum();
    }
}
