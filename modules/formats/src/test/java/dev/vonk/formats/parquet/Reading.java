package dev.vonk.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Settings;
import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.formats.file.DataFile;
import dev.vonk.formats.storage.Location;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.Split;
import dev.vonk.plan.table.SplitReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/// Reads a file as a scan does, into boxed values.
record Reading(ParquetFormat format, DataFile file, StructType schema) {
    static Reading of(Path path) throws IOException {
        return of(path, Map.of());
    }

    static Reading of(Path path, Map<String, String> options) throws IOException {
        ParquetFormat format = new ParquetFormat(options, Settings.DEFAULTS);
        DataFile file = listed(path);
        return new Reading(format, file, format.schema(file));
    }

    static DataFile listed(Path path) throws IOException {
        return DataFile.at(Location.of(path));
    }

    /// The same file with a schema of one column.
    Reading as(String name, DataType type) {
        return new Reading(format, file, new StructType(List.of(new Field(name, type, true))));
    }

    List<Object> column(int field) {
        return column(field, Pruner.NONE, 1000, _ -> true);
    }

    /// `wanted` is asked about each row that the readers give, by its number among them.
    List<Object> column(int field, Pruner pruner, int batchSize, IntPredicate wanted) {
        List<Object> values = new ArrayList<>();
        Scratch scratch = new Scratch();
        int passed = 0;
        for (Split split : format.splits(file, schema, pruner)) {
            try (SplitReader reader = split.open(pruner, batchSize)) {
                for (int size; (size = reader.next()) > 0; passed += size) {
                    assertThat(size).isLessThanOrEqualTo(batchSize);
                    int first = passed;
                    int[] rows = IntStream.range(0, size)
                            .filter(row -> wanted.test(first + row))
                            .toArray();
                    if (rows.length > 0) {
                        long mark = scratch.mark();
                        Vector vector = reader.column(field, new Selection(rows, rows.length), scratch);
                        assertThat(vector.size()).isEqualTo(rows.length);
                        for (int i = 0; i < rows.length; i++) {
                            values.add(Values.get(schema.types().get(field), vector, i));
                        }
                        scratch.release(mark);
                    }
                }
            }
        }
        return values;
    }

    /// Checks a column in whole, and in selections from dense to so sparse that most batches and pages are
    /// skipped.
    void assertColumn(int field, List<?> expected) {
        String name = schema.names().get(field);
        assertThat(column(field)).as(name).isEqualTo(expected);
        Random random = new Random(field);
        for (double share : new double[] {0.8, 0.2, 0.002}) {
            boolean[] wanted = new boolean[expected.size()];
            List<Object> kept = new ArrayList<>();
            for (int row = 0; row < wanted.length; row++) {
                wanted[row] = random.nextDouble() < share;
                if (wanted[row]) {
                    kept.add(expected.get(row));
                }
            }
            int batchSize = 1 + random.nextInt(random.nextBoolean() ? 30 : 3000);
            assertThat(column(field, Pruner.NONE, batchSize, row -> wanted[row]))
                    .as("%s, %s of the rows in batches of %s", name, share, batchSize)
                    .isEqualTo(kept);
        }
    }

    /// The values of the first column that are left by a pruner for `column = value`.
    List<Object> candidates(Object value) {
        Pruner equal = new Pruner() {
            @Override
            public Set<Integer> fields() {
                return Set.of(0);
            }

            @Override
            public boolean mayMatch(IntFunction<ColumnStatistics> statisticsOfField) {
                ColumnStatistics known = statisticsOfField.apply(0);
                return !known.allNull()
                        && (known.min() == null || Values.compare(known.min(), value) <= 0)
                        && (known.max() == null || Values.compare(known.max(), value) >= 0);
            }

            @Override
            public boolean mayMatch(int field, FlatVector values) {
                return IntStream.range(0, values.size())
                        .anyMatch(i -> value.equals(Values.get(schema.types().getFirst(), values, i)));
            }
        };
        return column(0, equal, 1000, _ -> true);
    }
}
