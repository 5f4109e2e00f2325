package dev.vonk.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextSourcesTest {
    @Test
    void linesOfTextAreParsedAsRecords(@TempDir Path folder) {
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            String lines = folder.resolve("lines").toString();
            spark.sql("SELECT concat('<r><a>', id, '</a></r>') FROM range(3)")
                    .write()
                    .text(lines);
            Dataset<Row> parsed = spark.read().xml(spark.read().textFile(lines));
            String xml = folder.resolve("xml").toString();
            parsed.write().option("rowTag", "r").xml(xml);
            assertThat(spark.read().option("rowTag", "r").xml(xml).collectAsList())
                    .extracting(row -> row.getLong(0))
                    .containsExactlyInAnyOrder(0L, 1L, 2L);
        }
    }

    @Test
    void theLastOptionWinsWhateverItsCase(@TempDir Path folder) throws IOException {
        String file = Files.writeString(folder.resolve("a.csv"), "name\nAda\n").toString();
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            for (List<String> keys : List.of(List.of("header", "HEADER"), List.of("HEADER", "header"))) {
                DataFrameReader reader = spark.read().option(keys.getFirst(), false);
                assertThat(reader.option(keys.getLast(), true).csv(file).count())
                        .isEqualTo(1);
            }
        }
    }
}
