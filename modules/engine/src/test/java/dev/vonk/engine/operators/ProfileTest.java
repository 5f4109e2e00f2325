package dev.vonk.engine.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.metric.Metric;
import dev.vonk.engine.Job;
import dev.vonk.plan.physical.PhysicalPlan.Aggregate;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import dev.vonk.plan.physical.PhysicalPlan.Sort;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.profile.QueryProfile;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProfileTest {
    @Test
    void countsEachOperatorsRowsAlsoWhenTasksAreSerialised() {
        for (String onDisk : new String[] {"false", "true"}) {
            try (TestSession test = new TestSession(Map.of("spark.vonk.exchange.forceDisk", onDisk))) {
                test.rows("SELECT id % 7, count(*) FROM range(100000) WHERE id % 2 = 0 GROUP BY 1 ORDER BY 1");
                QueryProfile profile = test.session.lastProfile();
                assertThat(profile.total(Metric.ROWS_READ)).isEqualTo(100000);
                assertThat(profile.total(Scan.class, Metric.ROWS)).isEqualTo(50000);
                assertThat(profile.total(Sort.class, Metric.ROWS)).isEqualTo(7);
                assertThat(profile.total(Aggregate.class, Metric.TIME)).isPositive();
                assertThat(profile.total(Aggregate.class, Metric.PEAK_MEMORY)).isPositive();
                assertThat(PhysicalPlans.nodes(profile.finalPlan()))
                        .hasAtLeastOneElementOfType(Scan.class)
                        .doesNotHaveAnyElementsOfTypes(ShuffleRead.class);
            }
        }
    }

    @Test
    void countsWhatAScanSkips(@TempDir Path folder) {
        try (TestSession test = new TestSession(Map.of("spark.sql.warehouse.dir", folder.toString()))) {
            String create =
                    "CREATE TABLE t USING parquet PARTITIONED BY (p) AS SELECT id, id % 4 AS p FROM range(0, 4000, 1, 1)";
            test.session.run(test.session.parse(create), new Job());

            assertThat(test.rows("SELECT id FROM t WHERE p = 1")).hasSize(1000);
            assertThat(test.session.lastProfile().total(Metric.PARTITIONS_PRUNED))
                    .isEqualTo(3);
            assertThat(test.session.lastProfile().total(Metric.FILES_READ)).isEqualTo(1);

            assertThat(test.rows("SELECT id FROM t WHERE id > 3998")).hasSize(1);
            assertThat(test.session.lastProfile().total(Metric.ROW_GROUPS_PRUNED))
                    .isEqualTo(3);

            assertThat(test.rows("SELECT * FROM t JOIN range(0, 4000, 401) r USING (id)"))
                    .hasSize(10);
            assertThat(test.session.lastProfile().total(Metric.ROWS_DROPPED_BY_RUNTIME_FILTERS))
                    .isPositive();
        }
    }
}
