package dev.vonk.formats.parquet.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.formats.Folders;
import dev.vonk.plan.table.ColumnStatistics;
import dev.vonk.plan.table.Pruner;
import dev.vonk.plan.table.SplitReader;
import dev.vonk.plan.table.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BloomFilterTest {
    private static final int ROWS = 20_000;

    /// A pruner that knows only that a field has one value.
    private record Seeking(int field, Object value) implements Pruner {
        @Override
        public Set<Integer> fields() {
            return Set.of(field);
        }

        @Override
        public List<Object> soughtValues(int asked) {
            return List.of(value);
        }

        @Override
        public boolean mayMatch(IntFunction<ColumnStatistics> statisticsOfField) {
            return true;
        }

        @Override
        public boolean mayMatch(int asked, FlatVector values) {
            return true;
        }
    }

    private static List<Object> row(long number) {
        return List.of(number, number << 30, Bytes.of("key " + number), BigDecimal.valueOf(number, 2), number + 0.5);
    }

    private static boolean isRead(Table table, int field, long number) {
        Pruner pruner = new Seeking(field, row(number).get(field));
        try (SplitReader reader = table.splits(pruner).getFirst().open(pruner, 10)) {
            return reader.next() > 0;
        }
    }

    @Test
    void absentValuesSkipTheRowGroupAndPresentOnesNever(@TempDir Path folder) {
        StructType schema = Folders.schema(
                SimpleType.INT, SimpleType.LONG, StringType.STRING, new DecimalType(9, 2), SimpleType.DOUBLE);
        List<List<Object>> rows =
                IntStream.range(0, ROWS).mapToObj(i -> row(2L * i - ROWS)).toList();
        Map<String, String> options =
                Map.of("parquet.bloom.filter.enabled", "true", "parquet.bloom.filter.enabled#B", "false");
        Folders.runTask(Folders.start(folder, schema, false, options), 0, List.of(Folders.batch(schema, rows)))
                .commit();
        Table table = Folders.open(folder, Map.of());

        for (int field = 0; field < schema.fields().size(); field++) {
            int falsePositives = 0;
            for (int number = -100; number < 100; number += 2) {
                assertThat(isRead(table, field, number)).isTrue();
                falsePositives += isRead(table, field, number + 1) ? 1 : 0;
            }
            assertThat(falsePositives).isBetween(field == 1 ? 100 : 0, field == 1 ? 100 : 5);
        }
    }
}
