package dev.vonk.engine.operators;

import static dev.vonk.engine.operators.TestSession.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.Job;
import dev.vonk.engine.Result;
import dev.vonk.syntax.ExplainMode;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class SchedulingTest {
    private static final String ENDLESS = "range(0, 1000000000000000, 1, 100)";

    @AutoClose
    private final TestSession test = new TestSession(Map.of());

    @Test
    void cancellingStopsTheTasksAndFreesTheirMemory() throws InterruptedException {
        Job job = new Job();
        try (Result result =
                test.session.execute(query("SELECT id % 1000, count(*) FROM " + ENDLESS + " GROUP BY 1"), job)) {
            while (job.progress() == 0) {
                Thread.sleep(1);
            }
            job.cancel();
            assertThatThrownBy(result::next).hasMessageContaining("[OPERATION_CANCELED]");
        }
        assertThat(test.memory.used()).isZero();
    }

    @Test
    void aQueryPausesWhileNobodyTakesItsRows() throws InterruptedException {
        Job job = new Job();
        try (Result result = test.session.execute(query("SELECT id FROM range(0, 10000000000, 1, 100)"), job)) {
            assertThat(result.next().size()).isPositive();
            for (double before = -1; job.progress() != before; Thread.sleep(100)) {
                before = job.progress();
            }
            assertThat(job.progress()).isLessThan(0.001);
        }
    }

    @Test
    void aLimitReadsNoFurtherThanItMust() {
        assertThat(test.rows("SELECT id FROM " + ENDLESS + " WHERE id % 2 = 1 LIMIT 2"))
                .containsExactly(List.of(1L), List.of(3L));
    }

    @Test
    void rowsKeepTheirOrderAcrossPartitions() {
        assertThat(test.rows("SELECT id FROM range(0, 100000, 1, 37)"))
                .isEqualTo(LongStream.range(0, 100000).mapToObj(List::of).toList());
    }

    @Test
    void aQueryThatOutgrowsMemoryFailsClearlyAndLeavesNothingBehind() {
        try (TestSession small = new TestSession(4 << 20, Map.of())) {
            assertThatThrownBy(() -> small.rows("SELECT size(collect_list(id)) FROM range(3000000)"))
                    .isInstanceOf(VonkException.class)
                    .hasMessageContaining("[UNABLE_TO_ACQUIRE_MEMORY]");
            assertThat(small.memory.used()).isZero();
            assertThat(small.rows("SELECT count(*) FROM range(3000000)")).containsExactly(List.of(3000000L));
        }
    }

    @Test
    void aPartialAggregationThatDoesNotReduceStillCountsEveryRow() {
        assertThat(
                        test.rows(
                                "SELECT count(*), sum(n) FROM (SELECT count(*) AS n FROM range(0, 5000000, 1, 1) GROUP BY id * 7919 % 4000037)"))
                .containsExactly(List.of(4000037L, 5000000L));
    }

    @Test
    void progressEndsAtOne() {
        Job job = new Job();
        try (Result result =
                test.session.execute(query("SELECT sum(a.id) FROM range(50000) a JOIN range(100) b USING (id)"), job)) {
            assertThat(result.next().size()).isOne();
            assertThat(job.progress()).isEqualTo(1.0);
        }
    }

    @Test
    void theBuildSideSendsAFilterThroughAnAggregationToTheScan() {
        String sql =
                "SELECT * FROM (SELECT id, count(*) FROM range(1000000) GROUP BY id) JOIN (SELECT * FROM range(9) WHERE id > 6) USING (id)";
        assertThat(test.session.explain(query(sql), ExplainMode.SIMPLE, new Job()))
                .containsPattern("Range \\(0, 1000000, .* RuntimeFilters: ");
        assertThat(test.rows(sql)).containsExactlyInAnyOrder(List.of(7L, 1L), List.of(8L, 1L));
    }

    /// From the second run on, the parts share a zone of the cache.
    @Test
    void aNestedLoopOverASmallFileMeetsEachPairOnce(@TempDir Path folder) {
        String file = folder.resolve("numbers").toString();
        String write = "INSERT OVERWRITE DIRECTORY '" + file + "' USING parquet SELECT id FROM range(0, 5001, 1, 1)";
        var _ = test.session.run(test.session.parse(write), new Job());
        String pairs = "SELECT count(*), sum(a.id) FROM parquet.`%s` a, parquet.`%1$s` b WHERE abs(a.id - b.id) = 1"
                .formatted(file);
        for (int run = 0; run < 3; run++) {
            assertThat(test.rows(pairs)).containsExactly(List.of(10_000L, 25_000_000L));
        }
    }

    @Test
    void repartitionUsesSparksHashAndCoalesceJoinsNeighbours() {
        Relation range = new Relation.Range(0, 6, 1, 6);
        Expr id = new Expr.Name(List.of("id"), null, null);
        List<Expr> partition = List.of(Expr.Call.of("spark_partition_id"), id);
        assertThat(test.rows(new Relation.Project(new Relation.Repartition(range, 4, List.of(id)), partition)))
                .containsExactlyInAnyOrderElementsOf(test.rows("SELECT pmod(hash(id), 4), id FROM range(6)"));
        assertThat(test.rows(new Relation.Project(new Relation.Coalesce(range, 2), partition)))
                .isEqualTo(test.rows("SELECT id DIV 3, id FROM range(6)"));
    }
}
