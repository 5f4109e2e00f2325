package dev.vonk.formats.file;

import dev.vonk.data.Bytes;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.table.FileColumn;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// How a table's columns are had from one of its files. It is plain data if the format is.
///
/// @param sources as in [PartitionValues]. The values of `fileColumns` follow those of the partition columns.
/// @param fileColumns the last fields of `schema`
/// @param fills see [TableFolders]
record FileReading(
        FileFormat format,
        StructType schema,
        StructType fileSchema,
        List<Integer> sources,
        List<FileColumn> fileColumns,
        Schemas schemas,
        Map<String, Object> fills,
        Tolerance tolerance) {
    /// A file whose splits are found only by the task that reads it.
    record Unopened(FileReading reading, DataFile file, List<@Nullable Object> partition, long estimatedRows)
            implements Split {
        @Override
        public SplitReader open(Pruner pruner, int batchSize) {
            List<Split> splits = reading.splits(file, partition, pruner);
            if (splits.isEmpty()) {
                reading.format().checkUnchanged(file);
            }
            return new SplitSequence(splits, Tolerance.NONE).open(pruner, batchSize);
        }
    }

    static FileReading of(
            FileFormat format,
            StructType schema,
            List<Field> partitionColumns,
            Map<String, Object> fills,
            FileOptions options) {
        Schemas schemas = Schemas.of(options);
        List<Integer> sources = new ArrayList<>();
        List<Field> inFiles = new ArrayList<>();
        for (Field field : schema.fields()) {
            int partitionColumn = schemas.indexOf(partitionColumns, field.name());
            sources.add(partitionColumn < 0 ? inFiles.size() : ~partitionColumn);
            if (partitionColumn < 0) {
                inFiles.add(field);
            }
        }
        return new FileReading(
                format, schema, new StructType(inFiles), sources, List.of(), schemas, fills, Tolerance.of(options));
    }

    FileReading withFileColumns(int partitionColumns) {
        List<FileColumn> columns = Stream.of(FileColumn.values())
                .filter(column -> column != FileColumn.ROW_INDEX || format.hasRowIndexes())
                .toList();
        List<Field> fields = new ArrayList<>(schema.fields());
        List<Integer> extended = new ArrayList<>(sources);
        for (FileColumn column : columns) {
            fields.add(column.field());
            extended.add(
                    column == FileColumn.ROW_INDEX
                            ? PartitionValues.ROW_INDEX
                            : ~(partitionColumns + column.ordinal()));
        }
        return new FileReading(
                format, new StructType(fields), fileSchema, extended, columns, schemas, fills, tolerance);
    }

    FileReading withMembers(Map<Integer, DataType> types) {
        List<Field> all = new ArrayList<>(schema.fields());
        List<Field> inFiles = new ArrayList<>(fileSchema.fields());
        types.forEach((field, type) -> {
            Field whole = all.get(field);
            if (!whole.type().equals(type)) {
                all.set(field, new Field(whole.name(), type, whole.nullable(), whole.metadata()));
                inFiles.set(sources.get(field), all.get(field));
            }
        });
        return new FileReading(
                format, new StructType(all), new StructType(inFiles), sources, fileColumns, schemas, fills, tolerance);
    }

    /// What is the same for all rows of a file, and known without opening it.
    PartitionValues constants(DataFile file, List<@Nullable Object> partition) {
        if (fileColumns.isEmpty()) {
            return new PartitionValues(schema, sources, partition);
        }
        List<@Nullable Object> values = new ArrayList<>(partition);
        String uri = file.location().uri();
        for (FileColumn column : fileColumns) {
            values.add(
                    switch (column) {
                        case URI -> Bytes.of(uri);
                        case FILE_PATH -> Bytes.of(uri.replaceFirst("^file://", "file:"));
                        case FILE_NAME -> Bytes.of(uri.substring(uri.lastIndexOf('/') + 1));
                        case FILE_SIZE, FILE_BLOCK_LENGTH -> file.size();
                        case FILE_BLOCK_START, ROW_INDEX -> 0L;
                        case FILE_MODIFICATION_TIME -> file.modifiedMillis() * 1000;
                    });
        }
        return new PartitionValues(schema, sources, values);
    }

    List<Split> splits(DataFile file, List<@Nullable Object> partition, Pruner pruner) {
        PartitionValues constants = withFills(constants(file, partition), file);
        List<Split> splits = format.splits(file, fileSchema, constants.forFiles(pruner));
        pruner.count(splits.isEmpty() ? Metric.FILES_PRUNED : Metric.FILES_READ, 1);
        return constants.values().isEmpty()
                ? splits
                : splits.stream()
                        .<Split>map(split -> new PartitionSplit(split, constants))
                        .toList();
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
}
