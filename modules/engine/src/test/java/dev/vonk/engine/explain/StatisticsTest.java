package dev.vonk.engine.explain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.sql.SparkSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.io.TempDir;

class StatisticsTest {
    @TempDir
    Path warehouse;

    private SparkSession spark;

    @BeforeEach
    void open() {
        spark = SparkSession.builder()
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .config("spark.sql.session.timeZone", "UTC")
                .create();
    }

    @AfterEach
    void close() {
        spark.close();
    }

    @Test
    void countsHoldUntilTheFilesChange() throws IOException {
        run("CREATE TABLE t USING csv AS SELECT id FROM range(0, 10, 1, 1)");
        assertThat(run("DESCRIBE EXTENDED t")).doesNotContain("Statistics");
        run("ANALYZE TABLE t COMPUTE STATISTICS NOSCAN");
        assertThat(run("DESCRIBE EXTENDED t")).contains("[Statistics,20 bytes,]");
        run("ANALYZE TABLES COMPUTE STATISTICS");
        run("ANALYZE TABLE t COMPUTE STATISTICS NOSCAN");
        run("ALTER TABLE t RENAME TO u");
        close();
        open();
        assertThat(run("DESCRIBE EXTENDED u")).contains("[Statistics,20 bytes, 10 rows,]");
        assertThat(run("DESCRIBE EXTENDED u AS JSON"))
                .contains("\"statistics\":{\"size_in_bytes\":20,\"num_rows\":10}");

        run("INSERT OVERWRITE u SELECT 1 FROM range(0, 10, 1, 1)");
        assertThat(run("DESCRIBE EXTENDED u")).doesNotContain("Statistics");
        run("ANALYZE TABLE u COMPUTE STATISTICS FOR ALL COLUMNS");
        Files.writeString(warehouse.resolve("u/more.csv"), "7\n");
        assertThat(column("u id")).isEqualTo("NULL NULL NULL NULL NULL NULL NULL");
    }

    /// The expected texts are Spark's.
    @Test
    void columnsAreDescribedAsInSpark() {
        run(
                "CREATE TABLE t (a INT, s STRING, d DATE, ts TIMESTAMP, n TIMESTAMP_NTZ, m DECIMAL(9, 2), f DOUBLE, b BOOLEAN, y BINARY, list ARRAY<INT>) USING parquet");
        run(
                "INSERT INTO t VALUES (1, 'abc', DATE '2020-01-01', TIMESTAMP '2020-01-01 01:02:03', TIMESTAMP_NTZ '2020-01-01 01:02:03', 1.5, 2, true, X'01', array(1)),"
                        + " (NULL, 'de', NULL, NULL, NULL, NULL, NULL, false, NULL, NULL)");
        run("ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS a, s, d, ts");
        run("ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS n, m, f, b, Y");
        assertThat(column("t a")).isEqualTo("1 1 1 1 4 4 NULL");
        assertThat(column("t s")).isEqualTo("NULL NULL 0 2 3 3 NULL");
        assertThat(column("t d")).isEqualTo("2020-01-01 2020-01-01 1 1 4 4 NULL");
        assertThat(column("t ts"))
                .startsWith("2020-01-01 01:02:03.000000 +0000 2020")
                .endsWith(" 1 1 8 8 NULL");
        assertThat(column("t n")).startsWith("2020-01-01 01:02:03.000000 2020");
        assertThat(column("t m")).isEqualTo("1.50 1.50 1 1 8 8 NULL");
        assertThat(column("t f")).isEqualTo("2.0 2.0 1 1 8 8 NULL");
        assertThat(column("t b")).isEqualTo("false true 0 2 1 1 NULL");
        assertThat(column("t y")).isEqualTo("NULL NULL 1 1 1 1 NULL");
        refused("ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS", "ANALYZE_UNSUPPORTED_COLUMN_TYPE");
        refused("ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS nope", "COLUMN_NOT_FOUND");
    }

    @Test
    void partitionsAreCountedApart() {
        run("CREATE TABLE p USING parquet PARTITIONED BY (k) AS SELECT id, id % 3 AS k FROM range(10)");
        run("ANALYZE TABLE p PARTITION (k = 0) COMPUTE STATISTICS");
        assertThat(run("DESCRIBE EXTENDED p PARTITION (k = 1)")).doesNotContain("Statistics");
        run("ANALYZE TABLE p PARTITION (k) COMPUTE STATISTICS NOSCAN");
        run("INSERT INTO p VALUES (10, 2)");
        assertThat(run("DESCRIBE EXTENDED p PARTITION (k = 0)"))
                .containsPattern("Partition Statistics,\\d+ bytes, 4 rows");
        assertThat(run("DESCRIBE EXTENDED p PARTITION (k = 1)")).containsPattern("Partition Statistics,\\d+ bytes,]");
        assertThat(run("DESCRIBE EXTENDED p PARTITION (k = 2)")).doesNotContain("Statistics");
        refused("ANALYZE TABLE p PARTITION (k = 9) COMPUTE STATISTICS", "PARTITIONS_NOT_FOUND");
    }

    @Test
    void distinctCountsReachTheEstimates() {
        run("CREATE TABLE t USING json AS SELECT concat('kind ', id % 8) AS kind FROM range(4000)");
        String groups = "EXPLAIN COST SELECT DISTINCT kind FROM t";
        assertThat(run(groups)).doesNotContain("rowCount=8)");
        run("ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS kind");
        assertThat(run(groups)).contains("rowCount=8)", "rowCount=4000)");
    }

    @Test
    void onlyACachedViewIsTaken() {
        run("CREATE VIEW stored AS SELECT 1 AS x");
        run("CREATE TEMPORARY VIEW v AS SELECT 2 AS x");
        refused("ANALYZE TABLE stored COMPUTE STATISTICS", "ANALYZE_VIEW");
        refused("ANALYZE TABLE v COMPUTE STATISTICS", "EXPECT_PERMANENT_VIEW_NOT_TEMP");
        refused("ANALYZE TABLE v COMPUTE STATISTICS FOR COLUMNS x", "ANALYZE_UNCACHED_TEMP_VIEW");
        run("CACHE TABLE v");
        assertThat(run("ANALYZE TABLE v COMPUTE STATISTICS FOR COLUMNS x")).isEmpty();
    }

    private void refused(String sql, String condition) {
        assertThatThrownBy(() -> run(sql)).hasMessageContaining(condition);
    }

    private String column(String tableAndColumn) {
        return spark.sql("DESCRIBE EXTENDED " + tableAndColumn).collectAsList().stream()
                .skip(3)
                .map(row -> row.getString(1))
                .collect(joining(" "));
    }

    private String run(String sql) {
        return spark.sql(sql).collectAsList().stream().map(Object::toString).collect(joining("\n"));
    }
}
