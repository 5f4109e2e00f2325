package dev.vonk.engine.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Settings;
import dev.vonk.engine.Engine;
import dev.vonk.engine.random.Trial.Verdict;
import dev.vonk.syntax.ExplainMode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.*;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Compares random queries over random data with DuckDB and with the optimizer off. `-Drandom.queries` says how many,
/// and `-Drandom.seed` which one comes first. A seed alone fixes a query, its tables and its settings.
class RandomQueriesTest {
    private static final int QUERIES = Integer.getInteger("random.queries", 1000);
    private static final long FIRST_SEED = Long.getLong("random.seed", 0);
    private static final int QUERIES_PER_TRIAL = 125;
    private static final int MOST_FAILURES = Integer.getInteger("random.failures", 5);

    private final Map<Verdict, Integer> verdicts = new ConcurrentSkipListMap<>();
    private final Queue<String> failures = new ConcurrentLinkedQueue<>();

    @TempDir
    Path folder;

    @Test
    void answersAgree() {
        try (Engine engine = new Engine(new Settings(Map.of()))) {
            LongStream.rangeClosed(FIRST_SEED / QUERIES_PER_TRIAL, (FIRST_SEED + QUERIES - 1) / QUERIES_PER_TRIAL)
                    .parallel()
                    .forEach(number -> runTrial(number, engine));
        }
        System.out.println("Random queries from seed " + FIRST_SEED + ": " + verdicts);
        failures.forEach(System.out::println);
        assertThat(failures.stream().map(failure -> failure.lines().findFirst().orElseThrow()))
                .isEmpty();
        if (QUERIES >= QUERIES_PER_TRIAL) {
            assertThat(verdicts.get(Verdict.AGREED_ON_ROWS)).isGreaterThan(QUERIES / 3);
            assertThat(verdicts.getOrDefault(Verdict.NOT_IN_DUCKDB, 0)).isLessThan(QUERIES / 20);
        }
    }

    /// A side of this one has 200 bytes when it is partitioned and 201 when it is broadcast, and 200 may be
    /// broadcast.
    @Test
    @Timeout(60)
    void aSideAtTheBroadcastThresholdIsNotReplannedForEver() throws SQLException {
        try (Engine engine = new Engine(new Settings(Map.of()));
                Trial trial = new Trial(1_008_495 / QUERIES_PER_TRIAL, engine, folder)) {
            assertThat(trial.compare(RandomQuery.of(1_008_495, trial.tables))).isNotEqualTo(Verdict.NOT_IN_DUCKDB);
        }
    }

    @Test
    void everyPlanCanBeExplained() throws SQLException {
        try (Engine engine = new Engine(new Settings(Map.of()));
                Trial trial = new Trial(0, engine, folder)) {
            ExplainMode[] modes = ExplainMode.values();
            for (int seed = 0; seed < 20 * modes.length; seed++) {
                RandomQuery.Text query = RandomQuery.of(seed, trial.tables);
                ExplainMode mode = modes[seed % modes.length];
                assertThat(trial.explain(query, mode))
                        .as(query.sql())
                        .contains(mode == ExplainMode.CODEGEN ? "Found " : "== Physical Plan ==");
            }
        }
    }

    private void runTrial(long number, Engine engine) {
        if (failures.size() >= MOST_FAILURES) {
            return;
        }
        try (Trial trial = new Trial(number, engine, folder)) {
            long end = Math.min((number + 1) * QUERIES_PER_TRIAL, FIRST_SEED + QUERIES);
            for (long seed = Math.max(number * QUERIES_PER_TRIAL, FIRST_SEED); seed < end; seed++) {
                RandomQuery.Text query = RandomQuery.of(seed, trial.tables);
                try {
                    verdicts.merge(trial.compare(query), 1, Integer::sum);
                } catch (RuntimeException | AssertionError failure) {
                    failures.add("Seed " + seed + ": " + query.sql() + "\n" + describe(failure) + "\n" + trial.setUp());
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String describe(Throwable failure) {
        return failure.getCause() == null
                ? failure.getMessage()
                : failure.getMessage() + " "
                        + Arrays.stream(failure.getCause().getStackTrace())
                                .limit(8)
                                .toList();
    }
}
