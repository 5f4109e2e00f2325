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
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TopKInScanTest {
    /// Each file has a range of its own, in no order, and few have nulls or NaN: statistics rule most of them out.
    private static final String ROWS = """
            SELECT id, n, IF(id = 7777, double('NaN'), n / 7D - 300) AS d, CAST(n AS DECIMAL(30, 2)) * 1e15BD AS wide,
                CAST(n AS STRING) AS text, concat(IF(id % 3 = 0, 'A', 'a'), n) COLLATE UTF8_LCASE AS cased, n % 9 AS few,
                id DIV 4000 AS part
            FROM (SELECT id, IF(id IN (9100, 15100), NULL, (id DIV 1000 * 7 + 9) % 20 * 300 + id * 31 % 400) AS n
                FROM range(0, 20000, 1, 20))""";

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta"})
    void skipsNoRowThatIsAmongTheFirst(String format, @TempDir Path warehouse) {
        Settings settings = new Settings(Map.of("spark.sql.warehouse.dir", warehouse.toString()));
        try (Engine engine = new Engine(settings)) {
            Session session = engine.newSession();
            // Delta holds no collations.
            String rows = format.equals("delta") ? ROWS.replace("UTF8_LCASE", "UTF8_BINARY") : ROWS;
            run(session, "CREATE TABLE t USING " + format + " PARTITIONED BY (part) AS " + rows);
            for (String key : List.of("n", "d", "wide", "text", "cased", "few", "part")) {
                for (String order : List.of("ASC", "DESC", "ASC NULLS LAST", "DESC NULLS FIRST")) {
                    String all = "SELECT id, " + key + " FROM t ORDER BY 2 " + order + ", id DESC";
                    List<List<Object>> first = run(session, all + " LIMIT 5");
                    assertThat(session.lastProfile().techniques()).containsKey(Optimization.TOP_K_IN_SCAN);
                    assertThat(first).as(all).isEqualTo(run(session, all).subList(0, 5));
                }
            }
        }
    }

    private static List<List<Object>> run(Session session, String sql) {
        return session.collect(session.run(session.parse(sql), new Job()), new Job());
    }
}
