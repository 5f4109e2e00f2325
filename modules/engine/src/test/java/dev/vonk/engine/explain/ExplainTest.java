package dev.vonk.engine.explain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.sql.SparkSession;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.io.TempDir;

class ExplainTest {
    private static final String REPORT = """
            SELECT s.name, sum(o.total * 2) AS doubled FROM orders o JOIN shops s ON o.shop = s.id
            WHERE o.day = 1 AND o.total > 10 GROUP BY s.name ORDER BY 2 DESC LIMIT 3""";

    @TempDir
    static Path warehouse;

    private static SparkSession spark;

    @BeforeAll
    static void createTables() {
        spark = SparkSession.builder()
                .config("spark.sql.warehouse.dir", warehouse.toString())
                .create();
        run(
                "CREATE TABLE orders USING parquet PARTITIONED BY (day) AS SELECT id % 50 AS shop, id AS total, id % 3 AS day FROM range(0, 30000, 1, 1)");
        run("CREATE TABLE shops USING parquet AS SELECT id, concat('shop', id) AS name FROM range(0, 5, 1, 1)");
    }

    @AfterAll
    static void close() {
        spark.close();
    }

    @Test
    void eachModeHasSparksSections() {
        assertThat(headers("")).containsExactly("== Physical Plan ==");
        assertThat(headers("FORMATTED")).containsExactly("== Physical Plan ==");
        assertThat(headers("COST")).containsExactly("== Optimized Logical Plan ==", "== Physical Plan ==");
        assertThat(headers("EXTENDED"))
                .containsExactly(
                        "== Parsed Logical Plan ==",
                        "== Analyzed Logical Plan ==",
                        "== Optimized Logical Plan ==",
                        "== Physical Plan ==");
    }

    @Test
    void operatorsNameTheirColumns() {
        assertThat(run("EXPLAIN " + REPORT).replaceAll("#\\d+", ""))
                .contains(
                        "TakeOrderedAndProject limit=3, [doubled DESC NULLS LAST]",
                        "BroadcastHashJoin [shop], [id], Inner, BuildRight",
                        "PartitionFilters: [(day = 1)], PushedFilters: [(total > 10)]",
                        "ReadSchema: struct<shop:bigint,total:bigint>");
        assertThat(run("EXPLAIN FORMATTED " + REPORT))
                .containsPattern("(?m)^\\(\\d+\\) BroadcastHashJoin\nOutput \\[2]: .*\nLeft keys: \\[shop#");
        assertThat(run("EXPLAIN EXTENDED " + REPORT))
                .contains("'UnresolvedRelation [orders]", "name: string, doubled: bigint");
    }

    @Test
    void costShowsEstimates() {
        assertThat(run("EXPLAIN COST SELECT * FROM range(1024)"))
                .contains("Statistics(sizeInBytes=8.0 KiB, rowCount=1024)");
    }

    @Test
    void codegenListsTheLoopsThatRun() {
        assertThat(run("EXPLAIN CODEGEN " + REPORT))
                .contains("== Subtree 1 / ", "for (int i = 0; i < count; i++) {", "kept[selected] = rows[i];")
                .contains("results[i] = IntegerArithmetic.multiply(");
    }

    @Test
    void analyzeShowsWhatWasMeasured() {
        assertThat(run("EXPLAIN ANALYZE " + REPORT))
                .containsPattern("FileScan parquet .*orders.*\n.* rows: 998, time: .*")
                .contains("partitions pruned: 2", "peak memory: ", "Total time: ");
    }

    @Test
    void onlyAnalyzeCarriesOutACommand() {
        run("CREATE TABLE copies (id BIGINT) USING parquet");
        assertThat(run("EXPLAIN INSERT INTO copies SELECT id FROM shops"))
                .contains("Execute InsertIntoHadoopFsRelationCommand", "FileScan parquet");
        assertThat(run("EXPLAIN DROP TABLE copies")).contains("DropTable");
        assertThat(run("SELECT count(*) FROM copies")).isEqualTo("0");
        assertThat(run("EXPLAIN ANALYZE INSERT INTO copies SELECT id FROM shops"))
                .contains("WriteFiles", "rows: 5");
        assertThat(run("SELECT count(*) FROM copies")).isEqualTo("5");
    }

    @Test
    void anInsertIsCheckedAgainstItsTable() {
        run("CREATE TABLE filled (a INT DEFAULT 37) USING parquet");
        assertThat(run("EXPLAIN EXTENDED INSERT INTO filled VALUES (DEFAULT)")).contains("== Physical Plan ==");
        assertThat(run("EXPLAIN INSERT INTO filled VALUES (1, 2)")).contains("INSERT_COLUMN_ARITY_MISMATCH");
        assertThat(run("EXPLAIN INSERT INTO nowhere VALUES (1)")).contains("TABLE_OR_VIEW_NOT_FOUND");
    }

    @Test
    void analyzeShowsDecisionsAndTheStagesThatTheyLeftUnread() {
        assertThat(
                        run(
                                "EXPLAIN ANALYZE SELECT /*+ MERGE(b) */ count(*) FROM range(100000) a JOIN (SELECT id FROM range(100000) WHERE id % 1000 = 77777) b USING (id)"))
                .contains("== Adaptive Decisions ==", "PruneEmptyStages", "OtherStage", "rows read: 100000");
    }

    @Test
    void aCachedPlanIsShownAndNotComputed() {
        run("CACHE LAZY TABLE failing AS SELECT 1 / (id - 2) AS share FROM range(5)");
        assertThat(run("EXPLAIN SELECT * FROM failing WHERE share > 0"))
                .containsPattern("(?s)InMemoryTableScan.*InMemoryRelation.*Range");
    }

    @Test
    void optionsKeepTheirValuesToThemselves() {
        assertThat(run("EXPLAIN EXTENDED CREATE TABLE t (a INT) USING parquet OPTIONS (password 'hunter2')"))
                .contains("password")
                .doesNotContain("hunter2");
    }

    @Test
    void aFaultyQueryIsReportedInTheAnswerAsSparkDoes() {
        assertThat(run("EXPLAIN SELECT * FROM nowhere"))
                .contains("Error occurred during query planning", "TABLE_OR_VIEW_NOT_FOUND");
        assertThatThrownBy(() -> run("EXPLAIN ANALYZE SELECT * FROM nowhere"))
                .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
        assertThatThrownBy(() -> spark.range(1).explain("verbose")).hasMessageContaining("verbose");
    }

    private static List<String> headers(String mode) {
        return run("EXPLAIN " + mode + " " + REPORT)
                .lines()
                .filter(line -> line.startsWith("=="))
                .toList();
    }

    private static String run(String sql) {
        return spark.sql(sql).collectAsList().stream()
                .map(row -> String.valueOf(row.get(0)))
                .collect(joining("\n"));
    }
}
