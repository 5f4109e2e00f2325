package dev.vonk.formats;

import dev.vonk.data.Settings;
import dev.vonk.data.Values;
import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import dev.vonk.plan.table.Table;
import dev.vonk.plan.table.TableWrite;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Writes and reads folders of Parquet files as the engine does.
public final class Folders {
    public static final Settings SETTINGS = Settings.DEFAULTS.with("spark.sql.session.timeZone", "Europe/Amsterdam");

    private Folders() {}

    /// Columns called a, b, c and so on.
    public static StructType schema(DataType... types) {
        return new StructType(IntStream.range(0, types.length)
                .mapToObj(i -> new Field(Character.toString('a' + i), types[i], true))
                .toList());
    }

    public static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    public static Batch batch(StructType schema, List<? extends List<?>> rows) {
        BatchBuilder builder = new BatchBuilder(schema.types(), rows.size());
        rows.forEach(builder::appendRow);
        return builder.build();
    }

    public static TableWrite start(
            Path folder, StructType schema, boolean overwrite, Map<String, String> options, String... partitionBy) {
        return Formats.write("parquet", folder.toString(), schema, List.of(partitionBy), overwrite, options, SETTINGS);
    }

    public static TableWrite runTask(TableWrite write, int task, List<Batch> batches) {
        Scratch scratch = new Scratch();
        try (TableWrite.Writer writer = write.target().open(task, new MemoryPool(1L << 30))) {
            batches.forEach(batch -> writer.write(batch, scratch));
            writer.finish();
        }
        return write;
    }

    public static void append(Path folder, StructType schema, List<? extends List<?>> rows, String... partitionBy) {
        runTask(start(folder, schema, false, Map.of(), partitionBy), 0, List.of(batch(schema, rows)))
                .commit();
    }

    public static Table open(Object path, Map<String, String> options) {
        return Formats.open("parquet", List.of(path.toString()), options, null, SETTINGS);
    }

    public static List<List<Object>> read(Object path) {
        return rows(open(path, Map.of()));
    }

    public static List<List<Object>> rows(Table table) {
        return rows(table.schema(), table.splits(Pruner.NONE), Pruner.NONE);
    }

    public static List<List<Object>> rows(StructType schema, List<Split> splits, Pruner pruner) {
        List<List<Object>> rows = new ArrayList<>();
        for (Split split : splits) {
            try (SplitReader reader = split.open(pruner, 1000)) {
                for (int size = reader.next(); size > 0; size = reader.next()) {
                    List<Vector> columns = new ArrayList<>();
                    for (int field = 0; field < schema.fields().size(); field++) {
                        columns.add(reader.column(field, Selection.all(size), new Scratch()));
                    }
                    rows.addAll(rows(schema, new Batch(columns, size)));
                }
            }
        }
        return rows;
    }

    public static List<List<Object>> rows(StructType schema, Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> IntStream.range(0, batch.columns().size())
                        .mapToObj(field -> Values.get(schema.fields().get(field).type(), batch.column(field), row))
                        .toList())
                .toList();
    }

    /// The files below `folder`, relative to it, with `ID` for the id of the write.
    public static List<String> files(Path folder) {
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(Files::isRegularFile)
                    .map(file ->
                            folder.relativize(file).toString().replaceAll("\\p{XDigit}{8}-[-\\p{XDigit}]{27}", "ID"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
