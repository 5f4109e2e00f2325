package dev.vonk.engine.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.data.Limits;
import dev.vonk.sql.Dataset;
import dev.vonk.sql.Row;
import dev.vonk.sql.SparkSession;
import dev.vonk.sql.functions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/// These run on the test's own thread, whose stack is the JVM's usual small one.
class LimitsTest {
    private final SparkSession spark = SparkSession.builder().create();

    @AfterEach
    void close() {
        spark.close();
    }

    @Test
    void bracketsNestUpToTheLimit() {
        assertThat(value("SELECT " + "(".repeat(Limits.BRACKETS) + "7L" + ")".repeat(Limits.BRACKETS)))
                .isEqualTo(7);
        refused(
                "SELECT " + "(".repeat(Limits.BRACKETS + 1) + "7L" + ")".repeat(Limits.BRACKETS + 1),
                "more than 2,000 deep");
    }

    @Test
    void aLongChainRunsAndOnePastTheLimitIsRefused() {
        int links = 3000;
        assertThat(value("SELECT id" + " + id".repeat(links) + " AS total FROM range(1, 2)"))
                .isEqualTo(links + 1);
        refused("SELECT id" + " + id".repeat(Limits.LEVELS) + " FROM range(1, 2)", "more than 20,000 operations");
    }

    @Test
    void aLongChainOfDataFrameCallsRuns() {
        Dataset<Row> rows = spark.sql("SELECT id FROM range(3)");
        for (int i = 0; i < 1500; i++) {
            rows = rows.withColumn("id", functions.expr("id + 1"));
        }
        assertThat(rows.collectAsList().getFirst().getLong(0)).isEqualTo(1500);
    }

    @Test
    void anEndlessStatementIsRefused() {
        refused("SELECT 1 IN (" + "1,".repeat(Limits.TOKENS / 2) + "1)", "more than 2,500,000 words");
    }

    private void refused(String sql, String reason) {
        assertThatThrownBy(() -> value(sql))
                .hasMessageContaining(Limits.TOO_COMPLEX)
                .hasMessageContaining(reason);
        assertThat(value("SELECT 2L")).isEqualTo(2);
    }

    private long value(String sql) {
        return spark.sql(sql).collectAsList().getFirst().getLong(0);
    }
}
