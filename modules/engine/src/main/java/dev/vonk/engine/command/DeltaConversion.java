package dev.vonk.engine.command;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.stream.Collectors.toSet;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.FileStatistics;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.PartitionStrings;
import dev.vonk.delta.action.RemoveFile;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.delta.log.Snapshot;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.delta.schema.Fields;
import dev.vonk.delta.write.Operation;
import dev.vonk.delta.write.StatisticsText;
import dev.vonk.engine.catalog.Entry;
import dev.vonk.engine.catalog.Metastore.SaveEntry;
import dev.vonk.engine.catalog.QualifiedName;
import dev.vonk.engine.catalog.StoredTables;
import dev.vonk.engine.delta.DeltaTables;
import dev.vonk.engine.delta.DeltaWrite;
import dev.vonk.engine.delta.TableChange;
import dev.vonk.formats.Formats;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.file.PartitionText;
import dev.vonk.formats.file.Schemas;
import dev.vonk.formats.file.TableFolders;
import dev.vonk.formats.parquet.ParquetFormat;
import dev.vonk.formats.storage.Location;
import dev.vonk.formats.storage.Parallel;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.CatalogCommand;
import dev.vonk.syntax.Upkeep;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// CONVERT TO DELTA: gives a folder of Parquet files a log that names them. No file is changed.
record DeltaConversion(CommandContext context) {
    private static final String PARQUET = "parquet";

    /// @param values the text of each partition column
    private record Found(Location file, List<String> values) {}

    void convert(List<String> name, Upkeep.Convert asked) {
        if (name.size() == 2 && !QualifiedName.isStorable(name.getLast())) {
            Location root = Location.of(name.getLast(), Map.of(), context.settings());
            if (!DeltaLog.at(root).update().exists()) {
                requireParquet(name.getFirst());
                convertFolder(root, asked);
            }
            return;
        }
        Entry table = Entries.expect(context.catalog().entry(name), CatalogCommand.Kind.TABLE);
        if (!DeltaTables.isDelta(table)) {
            requireParquet(table.storage().provider());
            Entries.change(table, context.catalog(), current -> convertTable(current, asked));
        }
    }

    private void convertFolder(Location root, Upkeep.Convert asked) {
        List<Field> partitionColumns = asked.partitionedBy() == null
                ? List.of()
                : asked.partitionedBy().fields();
        List<Found> files = allFiles(root).stream()
                .map(file -> new Found(file, values(root, file, partitionColumns)))
                .toList();
        if (files.isEmpty()) {
            throw analysis("DELTA_EMPTY_DIRECTORY", "There are no files at " + root + " to convert.");
        }
        StructType inFiles = Formats.open(
                        PARQUET,
                        List.of(root.toString()),
                        Map.of("mergeSchema", "true", "recursiveFileLookup", "true", "ignoreCorruptFiles", "false"),
                        null,
                        context.settings())
                .schema();
        List<Field> fields = new ArrayList<>(inFiles.fields());
        fields.removeIf(field -> Fields.position(new StructType(partitionColumns), field.name()) >= 0);
        fields.addAll(partitionColumns);
        commit(
                root,
                Metadata.blank()
                        .withSchema(Schemas.nullable(new StructType(fields)))
                        .withPartitionColumns(new StructType(partitionColumns).names()),
                files,
                asked,
                null);
    }

    /// The log comes first. If the process dies after that, the same command finishes the job.
    private void convertTable(Entry table, Upkeep.Convert asked) {
        Entry.Storage storage = table.storage();
        Location root = storage.location();
        List<String> partitionBy = storage.arrangement().partitionBy();
        if (!storage.fills().isEmpty()) {
            throw VonkException.unsupported("CONVERT TO DELTA of a table to which a column with a DEFAULT was added");
        } else if (asked.partitionedBy() != null
                && !String.join(",", asked.partitionedBy().names()).equalsIgnoreCase(String.join(",", partitionBy))) {
            throw analysis(
                    "DELTA_UNEXPECTED_PARTITION_SCHEMA_FROM_USER",
                    table.name().quoted() + " is partitioned by " + partitionBy + ". Leave out PARTITIONED BY.");
        }
        Snapshot logged = DeltaLog.at(root).update();
        if (logged.exists()) {
            Set<Location> named = Stream.concat(
                            logged.files().stream().map(AddFile::path),
                            logged.tombstones().stream().map(RemoveFile::path))
                    .map(logged::resolve)
                    .collect(toSet());
            for (Location file : allFiles(root)) {
                if (!named.contains(file) && DataFile.at(file).size() > 0) {
                    throw analysis(
                            "DELTA_CONVERT_METASTORE_METADATA_MISMATCH",
                            root + " has a Delta log already, which does not know " + file
                                    + ". Its rows would be lost.");
                }
            }
        } else {
            List<Found> files = new ArrayList<>();
            if (partitionBy.isEmpty()) {
                locations(root, StoredTables.files(table, null, context.catalog()))
                        .forEach(file -> files.add(new Found(file, List.of())));
            }
            for (Entry.Partition partition : storage.partitions()) {
                locations(root, StoredTables.files(table, partition, context.catalog()))
                        .forEach(file -> files.add(new Found(file, partition.values())));
            }
            Set<Location> known = files.stream().map(Found::file).collect(toSet());
            for (Location file : allFiles(root)) {
                if (!known.contains(file)) {
                    throw analysis(
                            "DELTA_CONVERSION_NO_PARTITION_FOUND",
                            file + " is no part of " + table.name().quoted()
                                    + ", so VACUUM would delete it. Add it with MSCK REPAIR TABLE, or move it.");
                }
            }
            Metadata metadata = Metadata.blank()
                    .withSchema(new StructType(
                            table.columns().stream().map(DeltaTables::field).toList()))
                    .withPartitionColumns(partitionBy)
                    .withDescription(table.comment())
                    .withProperties(table.properties());
            commit(root, metadata, files, asked, table.name().quoted());
        }
        context.catalog()
                .metastore()
                .commit(new SaveEntry(
                        DeltaTables.entry(table.name(), root, storage.managed(), storage.options(), table.comment())));
    }

    private void commit(
            Location root, Metadata defined, List<Found> files, Upkeep.Convert asked, @Nullable String name) {
        Metadata metadata =
                defined.withProperties(DeltaWrite.newProperties(Map.of(), defined.properties(), context.settings()));
        if (ColumnMapping.of(metadata) != ColumnMapping.NONE) {
            throw analysis(
                    "DELTA_CONVERSION_UNSUPPORTED_COLUMN_MAPPING",
                    "Convert the table first, and then set " + TableProperty.COLUMN_MAPPING.key() + ".");
        } else if (TableFolders.status(root.child("_spark_metadata")) != null) {
            throw VonkException.unsupported("CONVERT TO DELTA of a folder that a stream writes");
        }
        DeltaLog log = DeltaLog.at(root);
        try (TableChange change = new TableChange(log, Map.of(), context)) {
            if (change.transaction().snapshot().exists()) {
                return;
            }
            change.transaction().replaceMetadata(metadata);
            List<AddFile> added = actions(change, files, asked.collectsStatistics());
            var _ = change.commit(
                    Operation.named("CONVERT")
                            .with("numFiles", (long) added.size())
                            .with("partitionedBy", metadata.partitionColumns())
                            .with("collectStats", asked.collectsStatistics())
                            .with("catalogTable", name)
                            .with("sourceFormat", PARQUET)
                            .withMetric("numConvertedFiles", added.size()),
                    added);
        } catch (IOException e) {
            throw log.failure(e);
        }
    }

    private List<AddFile> actions(TableChange change, List<Found> files, boolean collects) throws IOException {
        Metadata metadata = change.metadata();
        Location root = change.transaction().log().table();
        List<Field> partitionColumns = metadata.partitionFields().stream()
                .map(metadata.schema().fields()::get)
                .toList();
        StructType inFiles = new StructType(metadata.schema().fields().stream()
                .filter(field -> !partitionColumns.contains(field))
                .toList());
        ParquetFormat parquet = new ParquetFormat(Map.of(), context.settings());
        StatisticsText statistics =
                StatisticsText.of(metadata, change.transaction().protocol());
        ZoneId zone = TableFolders.zone(change.options());
        return Parallel.map(root.isLocal(), files, found -> {
                    context.checkCancelled();
                    DataFile file = DataFile.at(found.file());
                    Map<String, String> values = new LinkedHashMap<>();
                    for (Field column : partitionColumns) {
                        values.put(
                                column.name(),
                                PartitionStrings.print(
                                        column.type(),
                                        PartitionText.parse(
                                                column, found.values().get(values.size()), zone)));
                    }
                    return new AddFile(
                            found.file().isWithin(root)
                                    ? FilePaths.encode(found.file().relativeTo(root))
                                    : found.file().uri(),
                            values,
                            file.size(),
                            file.modifiedMillis(),
                            true,
                            collects && file.size() > 0
                                    ? statistics.print(parquet.rows(file), parquet.exactStatistics(file, inFiles))
                                    : new FileStatistics(null),
                            null,
                            Map.of(),
                            null);
                })
                .stream()
                .filter(file -> file.size() > 0)
                .toList();
    }

    private List<Location> allFiles(Location root) {
        StructType anyColumn = new StructType(List.of(Answers.optionalText("value")));
        return locations(
                root,
                Formats.open(
                        PARQUET,
                        List.of(root.toString()),
                        Map.of("recursiveFileLookup", "true"),
                        anyColumn,
                        context.settings()));
    }

    private static List<Location> locations(Location root, Table files) {
        return files.inputFiles().stream()
                .map(uri -> FilePaths.resolve(root, uri))
                .toList();
    }

    private static List<String> values(Location root, Location file, List<Field> columns) {
        if (file.equals(root)) {
            throw analysis("DELTA_EMPTY_DIRECTORY", root + " is a file. Convert the folder that holds it.");
        }
        List<String> folders = Stream.of(file.parent().relativeTo(root).split("/", -1))
                .filter(folder -> folder.contains("="))
                .toList();
        if (folders.size() != columns.size()) {
            throw analysis(
                    "DELTA_UNEXPECTED_NUM_PARTITION_COLUMNS_FROM_FILE_NAME",
                    file + " lies in " + folders.size() + " partition folders, and PARTITIONED BY names "
                            + columns.size() + " columns.");
        }
        List<String> values = new ArrayList<>();
        for (Field column : columns) {
            String[] halves = folders.get(values.size()).split("=", 2);
            if (!PartitionText.unescape(halves[0]).equalsIgnoreCase(column.name())) {
                throw analysis(
                        "DELTA_UNEXPECTED_PARTITION_COLUMN_FROM_FILE_NAME",
                        file + " is partitioned by " + halves[0] + ", where PARTITIONED BY has " + column.name() + ".");
            }
            values.add(PartitionText.unescape(halves[1]));
        }
        return values;
    }

    private static void requireParquet(String format) {
        if (!format.equalsIgnoreCase(PARQUET)) {
            throw analysis(
                    "DELTA_CONVERT_NON_PARQUET_TABLE",
                    "Only Parquet files can be converted, and not " + format + ". Use CREATE TABLE ... AS SELECT.");
        }
    }
}
