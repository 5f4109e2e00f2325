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
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Holds what scans of Parquet files answer, with their short cuts, against the rows that the files were made from.
class ScansTest {
    /// Of three passes, the second fills the cache and the third reads it.
    private static final int PASSES = 3;

    private static Engine engine;
    private static Session session;

    @BeforeAll
    static void makeTables(@TempDir Path warehouse) {
        engine = new Engine(new Settings(Map.of("spark.sql.warehouse.dir", warehouse.toString())));
        session = engine.newSession();
        run("""
                CREATE TEMPORARY VIEW made AS SELECT id, hash(id) / 7 AS score, id % 3 AS tied,
                  IF(id % 5 = 0, NULL, id % 3 = 0) AS flag, IF(id % 9000 = 1, hash(id), NULL) AS rare,
                  concat('row ', hash(id)) AS label, array(id, 1) AS pair, concat(id % 7, ' text') AS text
                FROM range(0, 60000, 1, 12)""");
        run("CREATE TABLE stored USING parquet AS SELECT * FROM made");
    }

    @AfterAll
    static void stop() {
        engine.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ORDER BY score LIMIT 1",
                "WHERE text LIKE '3%' ORDER BY score DESC LIMIT 10",
                "WHERE flag ORDER BY id DESC LIMIT 100",
                "ORDER BY score LIMIT 4 OFFSET 20",
                "ORDER BY tied, score LIMIT 3",
                "ORDER BY tied DESC LIMIT 3",
                "ORDER BY rare NULLS LAST, id LIMIT 20",
                "ORDER BY rare NULLS FIRST, id DESC LIMIT 2",
                "WHERE rare IS NOT NULL ORDER BY score LIMIT 50",
                "ORDER BY label DESC LIMIT 5",
                "ORDER BY pair DESC LIMIT 2"
            })
    void aTopKThatReadsItsKeysFirstKeepsTheSameRows(String clauses) {
        List<List<Object>> expected = run("SELECT * FROM made " + clauses);
        for (int pass = 0; pass < PASSES; pass++) {
            assertThat(run("SELECT * FROM stored " + clauses)).isEqualTo(expected);
            assertThat(session.lastProfile().techniques()).containsKey(Optimization.TOP_K_KEYS_FIRST);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flag", "NOT flag", "flag AND NOT flag", "NOT flag AND tied > 1"})
    void aBooleanColumnIsAFilter(String condition) {
        String query = "SELECT count(*), sum(id) FROM %s WHERE " + condition;
        for (int pass = 0; pass < PASSES; pass++) {
            assertThat(run(query.formatted("stored"))).isEqualTo(run(query.formatted("made")));
        }
    }

    private static List<List<Object>> run(String sql) {
        return session.collect(session.run(session.parse(sql), new Job()), new Job());
    }
}
