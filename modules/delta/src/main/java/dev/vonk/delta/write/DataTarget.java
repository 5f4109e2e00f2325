package dev.vonk.delta.write;

import static dev.vonk.data.error.VonkException.analysis;
import static java.util.Objects.requireNonNull;

import dev.vonk.data.Bytes;
import dev.vonk.data.Settings;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.delta.action.ActionJson;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.action.FilePaths;
import dev.vonk.delta.action.Json;
import dev.vonk.delta.action.Metadata;
import dev.vonk.delta.action.PartitionStrings;
import dev.vonk.delta.protocol.TableProperty;
import dev.vonk.delta.schema.ColumnMapping;
import dev.vonk.formats.file.FileOptions;
import dev.vonk.formats.file.FileTarget;
import dev.vonk.formats.file.TaskWriter;
import dev.vonk.formats.file.WrittenFile;
import dev.vonk.formats.parquet.write.ParquetEncoding;
import dev.vonk.formats.storage.Location;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.table.TableWrite;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/// What tasks need in order to write a table's data files. The files go straight to their place, since no reader looks
/// at one before a commit names it. Each task reports its files as the JSON of their `add` actions.
///
/// @param columns those of the rows, as users name them
/// @param stored the positions of the columns that `files` takes, which are all but the VOID ones
public record DataTarget(
        FileTarget files,
        Location table,
        List<Field> columns,
        List<Integer> stored,
        List<RowCheck> checks,
        StatisticsText statistics)
        implements TableWrite.Target {
    public static final String CHANGE_FOLDER = "_change_data";
    public static final Field CHANGE_TYPE = new Field("_change_type", StringType.STRING, true);

    /// For rows with the transaction's columns in their order, and for change files [#CHANGE_TYPE] after those.
    ///
    /// @param options the write's own, which come before the table's properties
    public static DataTarget of(
            Transaction transaction,
            boolean changeFiles,
            List<RowCheck> checks,
            Map<String, String> options,
            Settings settings) {
        Metadata metadata = transaction.metadata();
        List<Field> columns = new ArrayList<>(metadata.schema().fields());
        if (changeFiles) {
            columns.add(CHANGE_TYPE);
        }
        List<Integer> stored = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).type() != SimpleType.NULL)
                .boxed()
                .toList();
        if (stored.size() == metadata.partitionColumns().size()) {
            throw analysis(
                    "DELTA_CANNOT_WRITE_EMPTY_SCHEMA.TABLE_ALL_VOID_COLUMNS",
                    "The table has no column that its files could hold.");
        }
        Map<String, String> chosen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        chosen.put("parquet.vorder.enabled", String.valueOf(!changeFiles && TableProperty.V_ORDER.of(metadata)));
        if (TableProperty.CODEC.isSet(metadata)) {
            chosen.put("compression", TableProperty.CODEC.of(metadata));
        }
        chosen.putAll(options);
        FileOptions fileOptions = new FileOptions(chosen, settings);
        Location table = transaction.log().table();
        FileTarget files = new FileTarget(
                ParquetEncoding.of(fileOptions),
                table.toString(),
                changeFiles ? table.child(CHANGE_FOLDER) : table,
                FileTarget.newWriteId(),
                ColumnMapping.of(metadata)
                        .physical(
                                new StructType(stored.stream().map(columns::get).toList())),
                metadata.partitionFields().stream().map(stored::indexOf).toList(),
                FileTarget.rowLimit(fileOptions),
                "UTC",
                false);
        return new DataTarget(
                files, table, columns, stored, checks, StatisticsText.of(metadata, transaction.protocol()));
    }

    /// The files in the tasks' reports.
    public static List<AddFile> added(List<Bytes> reports) {
        return reports.stream()
                .map(report -> (AddFile) requireNonNull(
                        ActionJson.read("add", Json.parse(report.toString()).object("add"))))
                .toList();
    }

    @Override
    public DataTarget keepingOrder() {
        return new DataTarget(files.keepingOrder(), table, columns, stored, checks, statistics);
    }

    @Override
    public TableWrite.Writer open(int partition, MemoryPool memory) {
        TaskWriter writer = files.open(partition, memory);
        List<Evaluator> evaluators = checks.stream()
                .map(check -> Evaluator.of(check.test(), partition))
                .toList();
        return new TableWrite.Writer() {
            @Override
            public void write(Batch batch, Scratch scratch) {
                for (int i = 0; i < checks.size() && batch.size() > 0; i++) {
                    checks.get(i).enforce(evaluators.get(i), batch, columns, scratch);
                }
                writer.write(new Batch(stored.stream().map(batch::column).toList(), batch.size()), scratch);
            }

            @Override
            public void finish() {
                writer.finish();
            }

            @Override
            public List<Bytes> report() {
                return writer.files().stream()
                        .map(file -> Bytes.of(ActionJson.write(action(file)).toString()))
                        .toList();
            }

            @Override
            public void close() {
                writer.close();
            }
        };
    }

    private AddFile action(WrittenFile file) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int field : files.partitionFields()) {
            Field column = files.schema().fields().get(field);
            values.put(
                    column.name(),
                    PartitionStrings.print(column.type(), file.partitionValues().get(values.size())));
        }
        return new AddFile(
                FilePaths.encode(file.file().location().relativeTo(table)),
                values,
                file.file().size(),
                file.file().modifiedMillis(),
                true,
                statistics.print(file.rows(), file.statistics()),
                null,
                Map.of(),
                null);
    }
}
