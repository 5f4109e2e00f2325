package dev.vonk.engine.operators;

import static dev.vonk.engine.operators.TestSession.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vonk.data.metric.Metric;
import dev.vonk.data.vector.Batch;
import dev.vonk.engine.Job;
import dev.vonk.engine.Result;
import dev.vonk.engine.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/// Queries over several times the memory that they have, against the same queries with plenty.
@Timeout(300)
class SpillingTest {
    private static final long SMALL = (6L + 3L * Runtime.getRuntime().availableProcessors()) << 20;
    private static final long ROWS = SMALL / 60;
    /// Each `id` once, in no order.
    private static final String WIDE = "(SELECT id, repeat(CAST(id AS STRING), 20) AS text FROM (SELECT i * 7919 % "
            + (ROWS | 1) + " AS id FROM range(" + ROWS + ") r(i)))";

    private static final Path OPEN_FILES = Path.of("/proc/self/fd");

    @TempDir
    Path folder;

    private TestSession small;
    private TestSession roomy;

    @BeforeEach
    void start() {
        small = new TestSession(SMALL, Map.of("spark.local.dir", folder.toString()));
        roomy = new TestSession(4L << 30, Map.of());
    }

    @AfterEach
    void stop() {
        small.close();
        roomy.close();
    }

    @TestFactory
    Stream<DynamicTest> answersAreTheSame() {
        return Stream.of(
                        "SELECT *, monotonically_increasing_id() FROM (SELECT * FROM $t DISTRIBUTE BY 1 SORT BY text DESC)",
                        "SELECT text, count(*), sum(id) FROM $t GROUP BY text",
                        "SELECT sort_array(collect_list(text)), median(id) FROM $t GROUP BY id % 500",
                        "SELECT median(id), percentile(id, array(0, 0.3, 1), id % 3), mode(id DIV 7), count(*), percentile_disc(0.2) WITHIN GROUP (ORDER BY id DESC) FROM range($n)",
                        "SELECT id % 1000 = 0, median(id), mode() WITHIN GROUP (ORDER BY id DIV 3 DESC), max(id) FROM range($n) GROUP BY 1",
                        "SELECT count(DISTINCT text), sum(DISTINCT id DIV 2), max(id) FROM $t",
                        "SELECT id % 2, count(DISTINCT text), count(DISTINCT id % 9) FILTER (WHERE id > 5), count(*) FROM $t GROUP BY 1",
                        "SELECT * FROM $t a FULL JOIN $t b ON if(a.id % 2 = 0, 0, a.id) = if(b.id % 2 = 1, 1, b.id) AND a.text <> b.text",
                        "SELECT /*+ SHUFFLE_HASH(b) */ * FROM $t a LEFT JOIN $t b ON a.id = if(b.id % 4 > 0, 7, b.id)",
                        "SELECT /*+ MERGE(b) */ * FROM $t a JOIN (SELECT id, repeat(text, 9) FROM $t WHERE id % 9 = 0) b USING (id)",
                        "SELECT id, text NOT IN (SELECT if(id = 5, NULL, text) FROM $t WHERE id % 9 > 0) FROM $t",
                        "SELECT * FROM $t WHERE text NOT IN (SELECT text FROM $t WHERE id % 9 > 0)",
                        "SELECT /*+ BROADCAST(b) */ * FROM (SELECT * FROM range(20000000) WHERE id * id < 9) a LEFT JOIN $t b ON b.id % 50000 < a.id",
                        "SELECT lag(id DIV 3, 3) OVER w, rank() OVER w, cume_dist() OVER w, sum(id) OVER w, ntile(7) OVER w,"
                                + " max(text) OVER (ORDER BY id DIV 3 RANGE BETWEEN 900 PRECEDING AND 2 FOLLOWING)"
                                + " FROM $t WINDOW w AS (PARTITION BY if(id % 5 = 0, id % 100, -1) ORDER BY id DIV 3)")
                .map(sql -> DynamicTest.dynamicTest(sql, () -> {
                    assertThat(small.rows(checksum(sql))).isEqualTo(roomy.rows(checksum(sql)));
                    assertThat(small.session.lastProfile().total(Metric.SPILLED_BYTES))
                            .isPositive();
                    assertThat(roomy.session.lastProfile().total(Metric.SPILLED_BYTES))
                            .isZero();
                    assertThat(small.memory.used()).isZero();
                }));
    }

    private static String checksum(String sql) {
        return "SELECT count(*), bit_xor(xxhash64(*)) FROM ("
                + sql.replace("$t", WIDE).replace("$n", String.valueOf(4 * ROWS)) + ")";
    }

    @Test
    void aBroadcastJoinThatSpillsKeepsTheOrderOfItsProbeRows() {
        String sql =
                "SELECT /*+ BROADCAST(b) */ a.id, text FROM range(0, 3000, 1, 2) a LEFT JOIN " + WIDE + " b USING (id)";
        small.session.set("spark.sql.adaptive.enabled", "false");
        assertThat(small.rows(sql)).isEqualTo(roomy.rows(sql));
    }

    @Test
    void sessionsThatCompeteAllFinish() throws Exception {
        String sql = checksum("SELECT id, lag(text) OVER (ORDER BY id) FROM $t");
        try (TestSession shared = new TestSession(3 * SMALL, Map.of());
                ExecutorService clients = Executors.newCachedThreadPool()) {
            List<Future<?>> answers = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                Session session = shared.newSession();
                answers.add(clients.submit(() -> session.collect(query(sql), new Job())));
            }
            List<List<Object>> expected = roomy.rows(sql);
            for (Future<?> answer : answers) {
                assertThat(answer.get()).isEqualTo(expected);
            }
            assertThat(shared.memory.used()).isZero();
        }
    }

    @Test
    void aCheckpointLargerThanMemoryOutlivesItsRemovalWhileAQueryReadsIt() throws IOException {
        String sql = "SELECT id, repeat('x', 1000) FROM range(0, " + (ROWS / 2) + ", 1, 1)";
        String id = small.session.checkpoint(query(sql), new Job());
        long rows = 0;
        try (Result result = small.session.execute(small.session.checkpoints().get(id), new Job())) {
            small.session.checkpoints().remove(id);
            for (Batch batch; (batch = result.next()) != null; ) {
                rows += batch.size();
            }
        }
        assertThat(rows).isEqualTo(ROWS / 2);
        assertThat(small.memory.used()).isZero();
        assertThat(openSpillFiles()).isZero();
    }

    @Test
    void aRecursionLargerThanMemoryIsFreedWithItsQuery() throws IOException {
        String sql = "WITH RECURSIVE r(n, text) AS (SELECT 0, repeat('x', 2000) FROM range(" + (ROWS / 100)
                + ") UNION ALL SELECT n + 1, text FROM r WHERE n < 9) SELECT sum(n), sum(length(text)) FROM r";
        assertThat(small.rows(sql)).containsExactly(List.of(ROWS / 100 * 45, ROWS / 100 * 20_000));
        assertThat(small.memory.used()).isZero();
        assertThat(openSpillFiles()).isZero();
    }

    @Test
    void spillFilesHaveNoNameAndCloseWhenTheirQueryIsAbandoned() throws IOException {
        String sql = "SELECT repeat(text, 5) FROM (SELECT * FROM " + WIDE + " ORDER BY text)";
        try (Result result = small.session.execute(query(sql), new Job())) {
            assertThat(result.next()).isNotNull();
            assertThat(folder).isEmptyDirectory();
            assertThat(openSpillFiles()).isPositive();
        }
        assertThat(openSpillFiles()).isZero();
    }

    @Test
    void aFolderThatCannotBeWrittenFailsTheQueryByName() throws IOException {
        Path blocked = Files.createFile(folder.resolve("file")).resolve("spill");
        small.session.set("spark.local.dir", blocked.toString());
        assertThatThrownBy(() -> small.rows(checksum("SELECT DISTINCT text FROM $t")))
                .hasMessageContainingAll("[TASK_WRITE_FAILED]", blocked.toString(), "spark.local.dir");
        assertThat(small.memory.used()).isZero();
        assertThat(small.rows("SELECT 1")).hasSize(1);
    }

    private int openSpillFiles() throws IOException {
        assumeTrue(Files.isDirectory(OPEN_FILES), "needs /proc");
        int count = 0;
        try (var descriptors = Files.newDirectoryStream(OPEN_FILES)) {
            for (Path descriptor : descriptors) {
                count += descriptor.toFile().exists()
                                && Files.readSymbolicLink(descriptor).startsWith(folder)
                        ? 1
                        : 0;
            }
        }
        return count;
    }
}
