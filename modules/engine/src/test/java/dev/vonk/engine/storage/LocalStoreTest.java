package dev.vonk.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.sql.Dataset;
import dev.vonk.sql.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LocalStoreTest extends StoreContract {
    /// Enough values for several threads to encode, with a key that cycles, which a filter follows by its
    /// differences.
    @Test
    void filtersOnVOrderedFilesFindEveryRow() {
        String source = "(SELECT int(id % 9000 * 2 + id % 2) AS item, id * 31 % 1009 AS n, id AS k FROM range(200000))";
        spark.sql("FROM " + source)
                .coalesce(1)
                .write()
                .option("parquet.vorder.enabled", true)
                .parquet(folder);
        for (String condition : List.of("item BETWEEN 1000 AND 1180", "item < 40 AND n > 500", "k > 199000")) {
            String query = "SELECT count(*), sum(item), sum(n), sum(k) FROM # WHERE " + condition;
            assertThat(rows(query.replace("#", "parquet.`" + folder + "`")))
                    .isEqualTo(rows(query.replace("#", source)));
        }
    }

    @Override
    String root() {
        return temporary.toString();
    }

    @Override
    Map<String, String> access() {
        return Map.of("spark.sql.session.timeZone", "UTC", "spark.default.parallelism", "2");
    }

    private Path csv(String name, String content, String modified) throws IOException {
        Path file = Files.writeString(Files.createDirectories(Path.of(folder)).resolve(name), content);
        return Files.setLastModifiedTime(file, FileTime.from(Instant.parse(modified + "T00:00:00Z")));
    }

    private List<Path> parquetFiles() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(folder))) {
            return files.filter(file -> file.toString().endsWith(".parquet"))
                    .sorted()
                    .toList();
        }
    }

    @Test
    void rowsKnowTheirFiles() throws IOException {
        csv("x y.csv", "1\n", "2020-01-01");
        Dataset<Row> rows = spark.read().csv(folder);
        assertThat(rows(rows.selectExpr(
                        "string(_metadata)",
                        "input_file_name()",
                        "input_file_block_start()",
                        "input_file_block_length()")))
                .containsExactly(
                        "[{file:%1$s/x%%20y.csv, x%%20y.csv, 2, 0, 2, 2020-01-01 00:00:00},file://%1$s/x%%20y.csv,0,2]"
                                .formatted(folder));
        assertThat(rows.where("_metadata.file_size = 2").columns()).containsExactly("_c0");
        assertThat(rows.selectExpr("input_file_name()", "_metadata.file_name").columns())
                .containsExactly("input_file_name()", "file_name");
        rows.createOrReplaceTempView("v");
        assertThat(rows("SELECT right(input_file_name(), 5), input_file_block_length(), count(*)"
                        + " FROM (FROM v UNION ALL SELECT 'z' UNION ALL FROM v) GROUP BY 1, 2"))
                .containsExactly("[,-1,1]", "[y.csv,2,2]");
        assertThat(rows("SELECT input_file_name() FROM range(1)")).containsExactly("[]");
        assertThatThrownBy(() -> rows("SELECT input_file_name() FROM v a, v b")).hasMessageContaining("MULTI_SOURCES");
        assertThatThrownBy(() -> rows("SELECT _metadata FROM range(1)")).hasMessageContaining("UNRESOLVED_COLUMN");
    }

    @Test
    void rowIndexesSurviveFiltersAndJoins() {
        spark.sql("SELECT id, id div 50000 AS p FROM range(0, 100000, 1, 1)")
                .write()
                .partitionBy("p")
                .saveAsTable("t");
        assertThat(rows("SELECT id, _metadata.row_index FROM t WHERE id IN (3, 99999) OR _metadata.row_index = 7"))
                .containsExactly("[3,3]", "[50007,7]", "[7,7]", "[99999,49999]");
        assertThat(rows("SELECT a._metadata.row_index, b._metadata.row_index FROM t a"
                        + " LEFT JOIN t b ON a.id + 1 = b.id WHERE a.id IN (49999, 99999)"))
                .containsExactly("[49999,0]", "[49999,null]");
        assertThat(rows("SELECT count(DISTINCT _metadata.file_path), max(_metadata.row_index) FROM t"))
                .containsExactly("[2,49999]");
        assertThatThrownBy(() -> rows("SELECT _metadata FROM t a, t b")).hasMessageContaining("AMBIGUOUS_REFERENCE");
    }

    @Test
    void filesAreChosenByNameAndTime() throws IOException {
        csv("a.csv", "1", "2020-01-01");
        csv("b.csv", "2", "2021-01-01");
        csv("c.txt", "3", "2022-01-01");
        assertThat(rows(spark.read()
                        .option("modifiedAfter", "2020-01-01T00:00:00")
                        .option("pathGlobFilter", "*.csv")
                        .csv(folder)))
                .containsExactly("[2]");
        assertThat(rows(spark.read()
                        .option("modifiedBefore", "2021-01-01T00:30:00")
                        .option("timeZone", "+01:00")
                        .csv(folder)))
                .containsExactly("[1]");
        assertThatThrownBy(() ->
                        spark.read().option("modifiedAfter", "soon").csv(folder).count())
                .hasMessageContainingAll("soon", "modifiedAfter");
    }

    @Test
    void corruptAndMissingFilesArePassedOverOnlyIfAsked() throws IOException {
        spark.sql("FROM range(0, 4, 1, 4)").write().parquet(folder);
        List<Path> files = parquetFiles();
        Files.writeString(files.get(0), "not Parquet at all");
        byte[] damaged = Files.readAllBytes(files.get(1));
        Arrays.fill(damaged, 4, 16, (byte) 0xFF);
        Files.write(files.get(1), damaged);
        assertThatThrownBy(this::ids).hasMessageContaining("FAILED_READ_FILE");
        spark.sql("SET spark.sql.files.ignoreCorruptFiles=true");
        assertThat(ids()).containsExactly("[2]", "[3]");

        spark.read().parquet(folder).createOrReplaceTempView("strict");
        spark.read().option("ignoreMissingFiles", true).parquet(folder).createOrReplaceTempView("lenient");
        Files.delete(files.get(2));
        assertThat(rows("FROM lenient")).containsExactly("[3]");
        assertThatThrownBy(() -> rows("FROM strict")).hasMessageContaining("FILE_NOT_EXIST");
    }

    @Test
    void manySmallFilesArePackedInOrder() throws IOException {
        spark.sql("SELECT id, id div 20 AS p FROM range(0, 80, 1, 1)")
                .write()
                .option("maxRecordsPerFile", 2)
                .partitionBy("p")
                .parquet(folder);
        assertThat(parquetFiles()).hasSize(40);
        for (boolean serialised : List.of(false, true)) {
            spark.sql("SET spark.vonk.exchange.forceDisk=" + serialised);
            Dataset<Row> rows = spark.read().parquet(folder);
            assertThat(rows.select("id").collectAsList())
                    .isEqualTo(spark.range(80).toDF().collectAsList());
            assertThat(rows(rows.selectExpr(
                                    "spark_partition_id() AS n",
                                    "input_file_name() AS f",
                                    "p",
                                    "_metadata.row_index AS i")
                            .selectExpr("max(n) < 10", "count(DISTINCT f)", "sum(p)", "sum(i)")))
                    .containsExactly("[true,40,120,40]");
        }
    }

    /// The buckets are those that Spark chose for the same rows.
    @Test
    void bucketsHaveSparksNumbersAndAreSorted() throws IOException {
        spark.sql("SELECT id, -id AS n FROM range(0, 6, 1, 3)")
                .write()
                .bucketBy(4, "ID")
                .sortBy("n")
                .option("path", folder)
                .saveAsTable("t");
        assertThat(parquetFiles().stream()
                        .map(file -> file.toString().replaceAll(".*_", "")
                                + spark.read()
                                        .parquet(file.toString())
                                        .select("id")
                                        .collectAsList()))
                .containsExactly(
                        "00000.c000.snappy.parquet[[5], [4], [2]]",
                        "00001.c000.snappy.parquet[[1], [0]]",
                        "00003.c000.snappy.parquet[[3]]");
        assertThatThrownBy(() -> spark.table("t")
                        .write()
                        .mode("append")
                        .bucketBy(3, "id")
                        .saveAsTable("t"))
                .hasMessageContaining("4 buckets");
        assertThatThrownBy(() -> writer(0, 1).bucketBy(2, "id").parquet(folder)).hasMessageContaining("saveAsTable");
        assertThatThrownBy(() -> writer(0, 1).bucketBy(2, "p").partitionBy("p").saveAsTable("u"))
                .hasMessageContaining("partition column");
    }

    @Test
    void aRememberedFolderIsNotFooledByItsTime() throws Exception {
        csv("a.csv", "1", "2020-01-01");
        spark.sql("CREATE TABLE t (n INT) USING csv LOCATION '" + folder + "'");
        FileTime time = Files.getLastModifiedTime(Path.of(folder));
        Thread.sleep(2200); // A folder that has just changed is not remembered.
        assertThat(rows("FROM t")).containsExactly("[1]");
        csv("a.csv", "22", "2020-01-01");
        assertThat(rows("FROM t")).containsExactly("[22]");
        csv("b.csv", "3", "2020-01-01");
        Files.setLastModifiedTime(Path.of(folder), time);
        assertThat(rows("FROM t")).containsExactly("[22]", "[3]");
    }

    @Test
    void setHidesCredentials() {
        spark.sql("SET fs.azure.account.key.mine=abcdef");
        assertThat(rows("SET").toString()).contains("fs.azure.account.key.mine").doesNotContain("abcdef");
    }
}
