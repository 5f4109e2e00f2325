package dev.vonk.engine.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.error.VonkException;
import dev.vonk.delta.action.AddFile;
import dev.vonk.delta.log.DeltaLog;
import dev.vonk.formats.storage.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.*;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// What the recorded SQL files cannot show: Spark refuses it, or it is random, or it is about files.
class RowChangesTest {
    @TempDir
    Path folder;

    private Warehouse warehouse;

    @BeforeEach
    void open() {
        warehouse = new Warehouse(folder);
    }

    @AfterEach
    void close() {
        warehouse.close();
    }

    @Test
    void conditionsAndValuesTakeSubqueries() {
        create(false, 10);
        warehouse.run("CREATE TEMPORARY VIEW s AS VALUES (1L, 10L), (2L, 20L), (2L, 21L), (3L, 30L) AS s(id, n)");
        assertThat(warehouse.rows("DELETE FROM t WHERE id NOT IN (SELECT id FROM s) AND id > (SELECT avg(id) FROM t)"))
                .containsExactly("5");
        warehouse.run(
                "UPDATE t SET n = (SELECT max(n) FROM s WHERE s.id = t.id) WHERE EXISTS (SELECT * FROM s WHERE s.id = t.id)",
                "WITH gone AS (SELECT 0 AS id) DELETE FROM t WHERE id IN (SELECT id FROM gone)",
                """
                MERGE INTO t USING (SELECT id FROM range(2, 7)) r ON t.id = r.id AND t.id < (SELECT count(*) FROM s) + 1
                WHEN MATCHED AND t.id IN (SELECT id FROM s WHERE n > 25) THEN DELETE
                WHEN NOT MATCHED AND NOT EXISTS (SELECT * FROM s WHERE s.id + 3 = r.id AND n < 25) THEN INSERT (id) VALUES (r.id)
                WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = (SELECT sum(n) FROM s WHERE s.id > t.id)""");
        assertThat(warehouse.rows("SELECT id, n FROM t")).containsExactlyInAnyOrder("1 71", "2 21", "4 0", "6 null");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void randomValuesAreDrawnOnce(boolean vectors) {
        create(vectors, 3000);
        warehouse.run("UPDATE t SET n = rand() * 1e9 WHERE rand() < 0.5", "DELETE FROM t WHERE rand() < 0.3", """
                MERGE INTO t USING (SELECT id, bigint(rand() * 1e9) AS n FROM range(4000) WHERE rand() < 0.5) s ON t.id = s.id
                WHEN MATCHED THEN UPDATE SET n = s.n * rand() WHEN NOT MATCHED THEN INSERT *
                WHEN NOT MATCHED BY SOURCE AND id % 2 = 0 THEN DELETE""");
        assertThat(warehouse.rows("SELECT count(*) = count(DISTINCT id), count(*) BETWEEN 2000 AND 3000 FROM t"))
                .containsExactly("true true");
        assertFeedAddsUpToTable();
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true"})
    void aLargeSourceMeetsOnlyItsMatches(boolean vectors, boolean shuffled) {
        create(vectors, 20_000);
        warehouse.run(
                "INSERT INTO t SELECT id, 0 FROM range(20000, 40000)",
                "DELETE FROM t WHERE id % 1000 = 0",
                "SET spark.vonk.exchange.forceDisk=" + shuffled);
        assertThat(warehouse.rows("""
                        MERGE INTO t USING (SELECT id, 1L AS n FROM range(25000, 49000, 2)) s ON t.id = s.id
                        WHEN MATCHED AND s.id % 4 = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *""")).containsExactly("12000 3750 3735 4515");
        assertThat(warehouse.rows("SELECT count(*), count(DISTINCT id), sum(n) FROM t"))
                .containsExactly("40740 40740 8265");
        assertFeedAddsUpToTable();
    }

    @Test
    void theConditionOfAnOverwriteReadsTheClockOnce() {
        create(false, 997);
        warehouse.run(
                "INSERT INTO t REPLACE WHERE id = unix_micros(current_timestamp()) % 997 SELECT id, 0 FROM range(0)");
        assertThat(warehouse.rows("SELECT count(*) FROM t")).containsExactly("996");
        assertFeedAddsUpToTable();
    }

    @Test
    void onlyFilesWithAChangedRowAreRewritten() {
        create(false, 0);
        warehouse.run("INSERT INTO t VALUES (1, 0), (9, 0)", "INSERT INTO t VALUES (2, 0), (8, 0)");
        List<AddFile> before = files();
        warehouse.run(
                "MERGE INTO t USING VALUES (1), (8) AS s(id) ON t.id = s.id WHEN MATCHED AND s.id = 8 THEN UPDATE SET n = 1");
        assertThat(before.stream().filter(file -> !files().contains(file))).hasSize(1);
        assertThat(files()).hasSameSizeAs(before);
    }

    @Test
    void aFileOfManyRowGroupsIsNotCutUp() {
        warehouse.run(
                "SET spark.default.parallelism=2",
                "CREATE TABLE t USING delta AS SELECT id, xxhash64(id) AS n FROM range(0, 300000, 1, 1)",
                "UPDATE t SET n = 0 WHERE id % 1000 = 0");
        assertThat(files()).hasSizeBetween(2, 3);
        assertThat(warehouse.rows("SELECT count(*), count_if(n = 0) FROM t")).containsExactly("300000 300");
    }

    @Test
    void generatedColumnsFollowTheirInputs() {
        warehouse.run(
                "CREATE TABLE t (id INT, n INT, twice INT GENERATED ALWAYS AS (n * 2)) USING delta PARTITIONED BY (twice)",
                "INSERT INTO t (id, n) VALUES (1, 1), (2, 2), (3, 3)",
                "UPDATE t SET n = 10 WHERE id = 1",
                "MERGE INTO t USING VALUES (2, 20), (4, 40) AS s(id, n) ON t.id = s.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
        assertThatThrownBy(() -> warehouse.run("UPDATE t SET twice = 0"))
                .hasMessageContaining("DELTA_VIOLATE_CONSTRAINT_WITH_VALUES");
        assertThat(warehouse.rows("SELECT * FROM t"))
                .containsExactlyInAnyOrder("1 10 20", "2 20 40", "3 3 6", "4 40 80");
    }

    @Test
    void mergeTakesTheWordDefault() {
        warehouse.run(
                "CREATE TABLE t (id INT, note STRING DEFAULT 'none', n INT) USING delta TBLPROPERTIES (delta.feature.allowColumnDefaults = 'supported')",
                "INSERT INTO t VALUES (1, 'set', 1)",
                """
                MERGE INTO t USING range(1, 4) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET note = DEFAULT, n = DEFAULT
                WHEN NOT MATCHED AND s.id = 2 THEN INSERT (id) VALUES (s.id)
                WHEN NOT MATCHED THEN INSERT (id, note) VALUES (s.id, DEFAULT)""");
        assertThat(warehouse.rows("SELECT * FROM t"))
                .containsExactlyInAnyOrder("1 none null", "2 none null", "3 none null");
    }

    @Test
    void membersKeepTheirLengths() {
        warehouse.run(
                "CREATE TABLE t (info STRUCT<a: INT, code: VARCHAR(3)>) USING delta",
                "INSERT INTO t SELECT named_struct('a', 1, 'code', 'x')",
                "UPDATE t SET info.code = 'abc  '");
        assertThatThrownBy(() -> warehouse.run("UPDATE t SET info.code = 'abcd'"))
                .hasMessageContaining("DELTA_EXCEED_CHAR_VARCHAR_LIMIT");
        assertThat(warehouse.rows("SELECT info.a, length(info.code) FROM t")).containsExactly("1 3");
    }

    @Test
    void columnsOfAnyTypeCanBeLeftOut() {
        warehouse.run(
                "CREATE TABLE t (id INT, v VARIANT, m MAP<STRING, VARIANT>, s STRUCT<v: VARIANT>, d DECIMAL(30, 2), b BINARY) USING delta",
                "MERGE INTO t USING range(3) ON false WHEN NOT MATCHED THEN INSERT (id) VALUES (7)",
                "UPDATE t SET v = NULL, s.v = NULL");
        assertThat(warehouse.rows(
                        "SELECT count(id), count(v), count(m), count(s), count(s.v), count(d), count(b) FROM t"))
                .containsExactly("3 0 0 3 0 0 0");
    }

    @Test
    void aFailedCommandLeavesNoFile() throws IOException {
        create(true, 100);
        warehouse.run("ALTER TABLE t ADD CONSTRAINT small CHECK (n < 90)");
        long before = countFiles();
        assertThatThrownBy(() -> warehouse.run("UPDATE t SET n = id WHERE id > 5"))
                .hasMessageContaining("small");
        assertThat(countFiles()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rivalsLoseNoUpdateAndInsertNoKeyTwice(boolean vectors) {
        create(vectors, 5);
        try (ExecutorService threads = Executors.newFixedThreadPool(3)) {
            Runnable rival = () -> {
                for (int key = 10; key < 14; ) {
                    try {
                        warehouse.run("MERGE INTO t USING (SELECT " + key + "L AS id, 1L AS n) s ON t.id = s.id"
                                + " WHEN MATCHED THEN UPDATE SET n = t.n + 1 WHEN NOT MATCHED THEN INSERT *");
                        key++;
                    } catch (VonkException e) {
                        assertThat(e.condition()).startsWith("DELTA_CONCURRENT_");
                    }
                }
            };
            Stream.generate(() -> CompletableFuture.runAsync(rival, threads))
                    .limit(3)
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertThat(warehouse.rows("SELECT id, n FROM t WHERE id >= 10"))
                .containsExactlyInAnyOrder("10 3", "11 3", "12 3", "13 3");
    }

    @Test
    void aSourceThatReadsTheTableSeesTheSameVersion() {
        create(false, 1);
        CompletableFuture<Void> appends = CompletableFuture.runAsync(() -> {
            for (int id = 1; id < 40; id++) {
                warehouse.run("INSERT INTO t VALUES (" + id + ", 0)");
            }
        });
        while (!appends.isDone()) {
            assertThat(warehouse.rows("MERGE INTO t USING t s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *"))
                    .containsExactly("0 0 0 0");
        }
        appends.join();
    }

    private void create(boolean vectors, int rows) {
        warehouse.run(
                "CREATE TABLE t USING delta TBLPROPERTIES (delta.enableChangeDataFeed = true, delta.enableDeletionVectors = "
                        + vectors + ") AS SELECT id, 0L AS n FROM range(" + rows + ")");
    }

    private void assertFeedAddsUpToTable() {
        assertThat(warehouse.rows("""
                SELECT id, n FROM (
                  SELECT id, n, if(_change_type IN ('insert', 'update_postimage'), 1, -1) AS weight FROM table_changes('t', 0)
                  UNION ALL SELECT id, n, -1 FROM t)
                GROUP BY id, n HAVING sum(weight) <> 0""")).isEmpty();
    }

    private List<AddFile> files() {
        return DeltaLog.at(Location.of(folder.resolve("t"))).snapshot().files();
    }

    private long countFiles() throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve("t"))) {
            return all.filter(Files::isRegularFile).count();
        }
    }
}
