package dev.vonk.engine.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.metric.Metric;
import dev.vonk.engine.Job;
import dev.vonk.plan.physical.JoinStrategy;
import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.profile.Decision;
import dev.vonk.plan.profile.QueryProfile;
import dev.vonk.plan.profile.StageProfile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What changes while a query runs. Each case also runs with the technique off, for the same rows and another plan.
class AdaptiveTest {
    private static final String ADAPTIVE = "spark.sql.adaptive.enabled";
    private static final String THRESHOLD = "spark.sql.autoBroadcastJoinThreshold";
    /// Four rows are expected of an explode.
    private static final String MANY = "(SELECT explode(sequence(0L, 99999L)) AS k) many";
    /// Ten rows, where a good share of the range is expected.
    private static final String FEW = "(SELECT id AS k FROM range(400000) WHERE abs(id) < 10) few";

    private record Runs(QueryProfile on, QueryProfile off, List<List<Object>> rows) {}

    @Test
    void coalescesSmallPartitions() {
        Runs runs = compare(
                "SELECT count(*), max(n) FROM (SELECT id % 5000, count(*) n FROM range(20000) GROUP BY 1)",
                "spark.sql.adaptive.coalescePartitions.enabled", Map.of());
        assertThat(runs.rows).containsExactly(List.of(5000L, 4L));
        assertThat(runs.off.stages().get(1).tasks()).isEqualTo(256);
        assertThat(runs.on.stages().get(1).tasks()).isBetween(1, 8);
        assertThat(techniques(runs.on)).containsExactly("CoalescePartitions");
        assertThat(runs.off.decisions()).isEmpty();
    }

    @Test
    void coalescesToTheAdvisorySize() {
        try (TestSession test = new TestSession(Map.of("spark.sql.adaptive.advisoryPartitionSizeInBytes", "80k"))) {
            // 800 KB.
            test.rows("SELECT /*+ REPARTITION(id) */ id FROM range(100000)");
            assertThat(test.session.lastProfile().stages().getLast().tasks()).isBetween(10, 16);
        }
    }

    @Test
    void buildsTheOtherSideWhenOneIsFarLargerThanExpected() {
        Runs runs = compare(
                "SELECT count(*), sum(id) FROM " + MANY + " JOIN range(1000) ON k + 1 = id", ADAPTIVE, Map.of());
        assertThat(runs.rows).containsExactly(List.of(999L, 499500L));
        assertThat(joins(runs.off).getFirst().build()).matches(AdaptiveTest::explodes);
        assertThat(joins(runs.on).getFirst().probe()).matches(AdaptiveTest::explodes);
        assertThat(techniques(runs.on)).containsExactly("ChangeBuildSide");
    }

    @Test
    void broadcastsASideThatTurnsOutSmall() {
        Runs runs = compare(
                "SELECT count(*), sum(id) FROM range(500000) JOIN " + FEW + " ON k = id",
                ADAPTIVE,
                Map.of(THRESHOLD, "10k"));
        assertThat(runs.rows).containsExactly(List.of(10L, 45L));
        assertThat(strategies(runs.off)).containsExactly(JoinStrategy.SORT_MERGE);
        assertThat(strategies(runs.on)).containsExactly(JoinStrategy.BROADCAST_HASH);
        assertThat(techniques(runs.on)).containsExactly("ChangeJoinStrategy");
    }

    @Test
    void partitionsASideThatTurnsOutLarge() {
        Runs runs = compare(
                "SELECT count(*) FROM " + MANY + " JOIN range(50000) ON k = id", ADAPTIVE, Map.of(THRESHOLD, "10k"));
        assertThat(runs.rows).containsExactly(List.of(50000L));
        assertThat(strategies(runs.off)).containsExactly(JoinStrategy.BROADCAST_HASH);
        assertThat(strategies(runs.on)).containsExactly(JoinStrategy.SORT_MERGE);
    }

    @Test
    void partitionsAJoinWhoseTableWouldNotFit() {
        try (TestSession test = new TestSession(8 << 20, Map.of())) {
            assertThat(test.rows("SELECT count(*) FROM range(400000) a JOIN range(500000) b ON a.id * 3 = b.id"))
                    .containsExactly(List.of(166667L));
            assertThat(strategies(test.session.lastProfile())).containsExactly(JoinStrategy.SHUFFLED_HASH);
            assertThat(test.memory.used()).isZero();
        }
    }

    @Test
    void reordersTheRemainingJoinsAndKeepsWhatHasRun() {
        String sql = """
                SELECT count(*), sum(b.id) FROM (SELECT id, id * 3 AS j FROM range(50000)) a
                JOIN explode(sequence(0L, 99999L)) AS many(k) ON a.id = k
                JOIN range(0, 100000, 50) b ON j = b.id""";
        Runs runs = compare(sql, ADAPTIVE, Map.of());
        assertThat(techniques(runs.on)).contains("ReorderRemainingJoins");
        assertThat(runs.on.total(HashJoin.class, Metric.ROWS))
                .isLessThan(runs.off.total(HashJoin.class, Metric.ROWS) / 2);
        assertThat(runs.on.total(PhysicalPlan.Generate.class, Metric.ROWS)).isEqualTo(100000);
    }

    @Test
    void leavesAPlanAloneWhoseEstimatesWereRight() {
        Runs runs = compare(
                "SELECT count(*) FROM range(300000) JOIN range(100000) USING (id) JOIN range(70000) USING (id)",
                ADAPTIVE,
                Map.of());
        assertThat(runs.on.decisions()).isEmpty();
        assertThat(runs.on.finalPlan()).isEqualTo(runs.off.finalPlan());
    }

    @ParameterizedTest
    @CsvSource({
        "MERGE, INNER, true",
        "MERGE, LEFT, true",
        "MERGE, ANTI, true",
        "MERGE, RIGHT, false",
        "MERGE, FULL, false",
        "SHUFFLE_HASH(l), LEFT, true",
        "SHUFFLE_HASH(l), RIGHT, false",
        "SHUFFLE_HASH(r), SEMI, true"
    })
    void splitsASkewedPartitionWhereNoRowWouldBeRepeated(String hint, String kind, boolean splits) {
        String sql = "SELECT /*+ " + hint.replace("MERGE", "MERGE(r)") + " */ count(*), sum(l.id)"
                + " FROM (SELECT id, if(id % 10 = 0, id, 7) AS k FROM range(20000)) l " + kind
                + " JOIN range(3000) r ON k = r.id";
        Runs runs = compare(
                sql,
                "spark.sql.adaptive.skewJoin.enabled",
                Map.of(
                        "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "50k",
                        "spark.sql.adaptive.advisoryPartitionSizeInBytes", "40k"));
        assertThat(techniques(runs.on).contains("SplitSkewedPartitions")).isEqualTo(splits);
        assertThat(tasksOfJoin(runs.on) >= tasksOfJoin(runs.off) + 4).isEqualTo(splits);
    }

    @Test
    void findsSkewWithNoSettings() {
        Runs runs = compare(
                "SELECT /*+ SHUFFLE_HASH(r) */ count(*) FROM range(400000) l JOIN range(1000) r ON if(l.id < 1000, l.id, 7) = r.id",
                "spark.sql.adaptive.skewJoin.enabled",
                Map.of());
        assertThat(runs.rows).containsExactly(List.of(400000L));
        assertThat(tasksOfJoin(runs.on)).isGreaterThan(tasksOfJoin(runs.off));
    }

    @Test
    void rebalancingSplitsAndJoinsPartitions() {
        try (TestSession test = new TestSession(Map.of("spark.sql.adaptive.advisoryPartitionSizeInBytes", "80k"))) {
            List<List<Object>> sizes = test.rows("""
                    SELECT count(*) FROM (SELECT spark_partition_id() AS p FROM
                      (SELECT /*+ REBALANCE(k) */ if(id < 90000, -1, id) AS k FROM range(100000))) GROUP BY p""");
            assertThat(sizes).hasSizeBetween(9, 20).allMatch(row -> (Long) row.getFirst() < 13000);
        }
    }

    @Test
    void anEmptyStagePrunesWhatDependsOnIt() {
        Runs runs = compare("""
                SELECT count(*) FROM (SELECT id % 9000 AS k, max(id) AS m FROM range(100000) GROUP BY 1)
                JOIN (SELECT id FROM range(100) WHERE abs(id) < 0) ON m = id""", ADAPTIVE, Map.of());
        assertThat(runs.rows).containsExactly(List.of(0L));
        assertThat(runs.off.total(Metric.ROWS_READ)).isEqualTo(100100);
        assertThat(runs.on.total(Metric.ROWS_READ)).isEqualTo(100);
        assertThat(joins(runs.on)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"| p = d.id", "| p * 2 = d.id * 2", "| string(p) = string(d.id)", "/*+ MERGE(d) */ | p = d.id"})
    void aFilterOnADimensionKeepsOtherPartitionsClosed(String hint, String condition, @TempDir Path folder) {
        try (TestSession test = new TestSession(Map.of("spark.sql.warehouse.dir", folder.toString()))) {
            test.session.run(
                    test.session.parse(
                            "CREATE TABLE fact USING parquet PARTITIONED BY (p) AS SELECT id AS v, id % 10 AS p FROM range(0, 4000, 1, 1)"),
                    new Job());
            String sql = "SELECT " + Objects.toString(hint, "")
                    + " count(v) FROM fact JOIN VALUES (1, 'a'), (2, 'b'), (9, 'a') AS d(id, kind) ON " + condition
                    + " WHERE kind = 'a'";

            assertThat(test.rows(sql)).containsExactly(List.of(800L));
            assertThat(test.session.lastProfile().total(Metric.FILES_READ)).isEqualTo(2);
            assertThat(test.session.lastProfile().total(Metric.PARTITIONS_PRUNED))
                    .isEqualTo(8);

            test.session.set("spark.sql.optimizer.dynamicPartitionPruning.enabled", "false");
            assertThat(test.rows(sql)).containsExactly(List.of(800L));
            assertThat(test.session.lastProfile().total(Metric.FILES_READ)).isEqualTo(10);
        }
    }

    /// With batches of one row, 32 rows are a large side, so small tables are planned again in every way.
    @Property(tries = 60, seed = "5", shrinking = ShrinkingMode.OFF)
    void planningAgainChangesNoRows(@ForAll long seed) {
        Random random = new Random(seed);
        StringBuilder from = new StringBuilder(misjudged(0, random));
        List<Integer> visible = new ArrayList<>(List.of(0));
        for (int table = 1, count = 2 + random.nextInt(3); table < count; table++) {
            String kind = List.of("", "", "", "", "LEFT", "RIGHT", "FULL", "SEMI", "ANTI")
                    .get(random.nextInt(9));
            String key = List.of("%s", "%s + 1", "string(%s)").get(random.nextInt(3));
            int other = visible.get(random.nextInt(visible.size()));
            from.append(" " + kind + " JOIN " + misjudged(table, random) + " ON " + key.formatted("k" + other) + " = "
                            + key.formatted("k" + table))
                    .append(random.nextInt(4) == 0 ? " AND v" + other + " <> v" + table : "");
            if (!kind.equals("SEMI") && !kind.equals("ANTI")) {
                visible.add(table);
            }
        }
        String values = visible.stream().map(table -> "v" + table).collect(Collectors.joining(", "));
        Map<String, String> settings = new HashMap<>(Map.of(
                "spark.vonk.batchSize", "1",
                "spark.vonk.exchange.forceDisk", String.valueOf(random.nextInt(5) == 0),
                "spark.vonk.memory.forceSpill", String.valueOf(random.nextInt(8) == 0),
                "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes", "60",
                "spark.sql.adaptive.advisoryPartitionSizeInBytes", "400"));
        if (random.nextBoolean()) {
            settings.put(THRESHOLD, List.of("-1", "500", "2000").get(random.nextInt(3)));
        }
        String sql = "SELECT count(*), sum(hash(" + values + ")) FROM " + from;
        try (TestSession adaptive = new TestSession(settings);
                TestSession plain = new TestSession(Map.of(ADAPTIVE, "false"))) {
            assertThat(adaptive.rows(sql)).as(sql + settings).isEqualTo(plain.rows(sql));
            assertThat(adaptive.memory.used()).isZero();
        }
    }

    /// A table of `k` and `v` that is larger than its estimate, or smaller, or as large.
    private static String misjudged(int number, Random random) {
        int rows = random.nextInt(120);
        String source = List.of(
                        "(SELECT explode(sequence(0L, " + rows + "L)) AS id)",
                        "range(1000) WHERE abs(id) < " + rows / 4,
                        "range(" + rows + ")")
                .get(random.nextInt(3));
        return "(SELECT nullif(id % " + (20 + random.nextInt(60)) + ", 3) AS k" + number + ", id AS v" + number
                + " FROM " + source + ")";
    }

    private static Runs compare(String sql, String technique, Map<String, String> settings) {
        try (TestSession test = new TestSession(settings)) {
            List<List<Object>> rows = test.rows(sql);
            QueryProfile on = test.session.lastProfile();
            test.session.set(technique, "false");
            assertThat(test.rows(sql)).isEqualTo(rows);
            assertThat(test.memory.used()).isZero();
            return new Runs(on, test.session.lastProfile(), rows);
        }
    }

    private static List<String> techniques(QueryProfile profile) {
        return profile.decisions().stream().map(Decision::technique).toList();
    }

    static List<HashJoin> joins(QueryProfile profile) {
        return PhysicalPlans.nodes(profile.finalPlan()).stream()
                .filter(HashJoin.class::isInstance)
                .map(HashJoin.class::cast)
                .toList();
    }

    private static List<JoinStrategy> strategies(QueryProfile profile) {
        return joins(profile).stream().map(HashJoin::strategy).toList();
    }

    private static int tasksOfJoin(QueryProfile profile) {
        return profile.stages().stream()
                .filter(stage -> PhysicalPlans.nodes(stage.root()).stream().anyMatch(HashJoin.class::isInstance))
                .mapToInt(StageProfile::tasks)
                .sum();
    }

    private static boolean explodes(PhysicalPlan plan) {
        return PhysicalPlans.nodes(plan).stream().anyMatch(PhysicalPlan.Generate.class::isInstance);
    }
}
