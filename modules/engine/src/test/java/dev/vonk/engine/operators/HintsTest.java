package dev.vonk.engine.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.metric.Metric;
import dev.vonk.plan.physical.JoinStrategy;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The joins that run for each hint, and the partitions that come of each. The expected values are Spark's.
class HintsTest {
    private static final Map<String, String> NO_BROADCASTS = Map.of("spark.sql.autoBroadcastJoinThreshold", "-1");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UNKNOWN(l)                        | l JOIN r USING (k)                 | SortMergeJoin
            UNKNOWN(l)                        | l JOIN r ON l.k < r.k              | CartesianProduct
            UNKNOWN(l)                        | l LEFT JOIN r ON l.k < r.k         | BroadcastNestedLoopJoin right
            BROADCAST(l)                      | l JOIN r USING (k)                 | BroadcastHashJoin left
            MAPJOIN('r')                      | l ANTI JOIN r USING (k)            | BroadcastHashJoin right
            BROADCAST(l)                      | l LEFT JOIN r USING (k)            | SortMergeJoin
            BROADCAST(r)                      | l FULL JOIN r USING (k)            | SortMergeJoin
            BROADCAST(l)                      | l LEFT JOIN r ON l.k < r.k         | BroadcastNestedLoopJoin left
            SHUFFLE_HASH(l)                   | l FULL JOIN r USING (k)            | ShuffledHashJoin left
            SHUFFLE_HASH(l)                   | l SEMI JOIN r USING (k)            | SortMergeJoin
            SHUFFLE_HASH(l, r)                | l JOIN r USING (k)                 | ShuffledHashJoin right
            SHUFFLE_REPLICATE_NL(l)           | l JOIN r USING (k)                 | CartesianProduct
            SHUFFLE_REPLICATE_NL(l)           | l LEFT JOIN r USING (k)            | SortMergeJoin
            MERGE(l), BROADCAST(r)            | l JOIN r USING (k)                 | BroadcastHashJoin right
            MERGE(l), BROADCAST(l)            | l JOIN r USING (k)                 | SortMergeJoin
            SHUFFLE_HASH(l), MERGEJOIN(r)     | l JOIN r USING (k)                 | SortMergeJoin
            BROADCAST(X)                      | l JOIN r x USING (k)               | BroadcastHashJoin right
            BROADCAST(r)                      | l JOIN r x USING (k)               | SortMergeJoin
            BROADCAST(r)                      | l JOIN (SELECT * FROM r) USING (k) | SortMergeJoin
            UNKNOWN(l) | l JOIN (SELECT /*+ BROADCAST(r) */ k, count(*) FROM r GROUP BY k) USING (k) | BroadcastHashJoin right
            UNKNOWN(l) | l WHERE EXISTS (SELECT /*+ SHUFFLE_HASH(r) */ 1 FROM r WHERE r.k = l.k)     | ShuffledHashJoin right
            MERGE(l)   | l WHERE k NOT IN (SELECT k FROM r)                                          | BroadcastHashJoin right
            """)
    void joinsRunAsHinted(String hint, String from, String expected) {
        String sql =
                "WITH l AS (SELECT nullif(id % 7, 6) AS k FROM range(200)), r AS (SELECT id % 5 AS k FROM range(20)) SELECT %s count(*) FROM ";
        try (TestSession test = new TestSession(NO_BROADCASTS);
                TestSession plain = new TestSession(Map.of())) {
            assertThat(test.rows(sql.replace("%s", "/*+ " + hint + " */") + from))
                    .isEqualTo(plain.rows(sql.replace("%s", "") + from));
            HashJoin join = AdaptiveTest.joins(test.session.lastProfile()).getFirst();
            boolean builds = join.strategy() != JoinStrategy.SORT_MERGE && join.strategy() != JoinStrategy.CARTESIAN;
            assertThat(join.strategy().operatorName() + (!builds ? "" : join.buildsLeft() ? " left" : " right"))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | REPARTITION                | [[0, 1000]]
            true  | REPARTITION(k)             | [[0, 1000]]
            false | REPARTITION(k)             | [[0, 429], [1, 428], [3, 143]]
            true  | REBALANCE(3)               | [[0, 1000]]
            false | REBALANCE(3)               | [[0, 250], [1, 250], [2, 250], [3, 250]]
            true  | COALESCE(9)                | [[0, 250], [1, 250], [2, 250], [3, 250]]
            true  | REPARTITION_BY_RANGE(k)    | [[0, 1000]]
            false | REPARTITION_BY_RANGE(k)    | [[0, 286], [1, 286], [2, 286], [3, 142]]
            true  | REPARTITION_BY_RANGE(20, k) | [[0, 143], [1, 143], [2, 143], [3, 143], [4, 143], [5, 143], [6, 142]]
            """)
    void partitionsAreAsHinted(String adaptive, String hint, String sizes) {
        try (TestSession test =
                new TestSession(Map.of("spark.sql.adaptive.enabled", adaptive, "spark.sql.shuffle.partitions", "4"))) {
            assertThat(test.rows("SELECT p, count(*) FROM (SELECT spark_partition_id() AS p FROM (SELECT /*+ " + hint
                            + " */ id % 7 AS k FROM range(0, 1000, 1, 4))) GROUP BY p ORDER BY p"))
                    .hasToString(sizes);
        }
    }

    @Test
    void aMergeJoinTakesOneKeyThatIsLargerThanMemory() {
        try (TestSession test = new TestSession(8 << 20, Map.of("spark.sql.adaptive.enabled", "false"))) {
            assertThat(test.rows("""
                    SELECT /*+ MERGE(r) */ count(*), count(l.id), count(r.id)
                    FROM (SELECT id, if(id < 3, 0, id) AS k FROM range(600000)) l
                    FULL JOIN (SELECT id, if(id < 10, -id, 0) AS k, repeat('x', 20) || id AS text FROM range(400000)) r
                    ON l.k = r.k AND length(text) > l.id"""))
                    .containsExactly(List.of(3 * 399991L + 599997 + 9, 3 * 399991L + 599997, 3 * 399991L + 9));
            assertThat(test.session.lastProfile().total(HashJoin.class, Metric.SPILLED_BYTES))
                    .isPositive();
        }
    }
}
