package dev.vonk.engine.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Settings;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.plan.optimization.Optimization;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DividedRowGroupsTest {
    private static final long ROWS = 300_003;

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta"})
    void thePartsHoldEachRowOnceAndInOrder(String format, @TempDir Path warehouse) {
        try (Engine engine = new Engine(new Settings(Map.of("spark.sql.warehouse.dir", warehouse.toString())))) {
            Session session = engine.newSession();
            run(
                    session,
                    "CREATE TABLE t USING " + format + " TBLPROPERTIES ('delta.enableDeletionVectors' = 'true')"
                            + " AS SELECT id, array(id, 1) AS pair FROM range(0, " + ROWS + ", 1, 3)");
            boolean deletes = format.equals("delta");
            if (deletes) {
                run(session, "DELETE FROM t WHERE id % 7 = 0");
            }
            List<Long> left = LongStream.range(0, ROWS)
                    .filter(id -> !deletes || id % 7 != 0)
                    .boxed()
                    .toList();
            // The second pass fills the cache, and the third reads it.
            for (int pass = 0; pass < 3; pass++) {
                assertThat(run(session, "SELECT sum(id + pair[0]) FROM t").getFirst())
                        .containsExactly(2 * left.stream().mapToLong(id -> id).sum());
                List<Object> ids = run(session, "SELECT /*+ COALESCE(2) */ id FROM t").stream()
                        .map(List::getFirst)
                        .toList();
                assertThat(session.lastProfile().techniques()).containsKey(Optimization.DIVIDE_ROW_GROUPS);
                assertThat(ids)
                        .isEqualTo(run(session, "SELECT id FROM t").stream()
                                .map(List::getFirst)
                                .toList());
                assertThat(ids.stream().sorted().toList()).isEqualTo(left);
            }
        }
    }

    private static List<List<Object>> run(Session session, String sql) {
        return session.collect(session.run(session.parse(sql), new Job()), new Job());
    }
}
