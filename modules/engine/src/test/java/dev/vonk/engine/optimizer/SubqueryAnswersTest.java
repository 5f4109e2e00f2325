package dev.vonk.engine.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SubqueryAnswersTest {
    private static SparkSession spark;

    @BeforeAll
    static void createTables() {
        spark = SparkSession.builder().create();
        spark.sql("SELECT * FROM VALUES (NULL, 1), (1, 1), (2, 1), (5, 2) AS v(a, b)")
                .createOrReplaceTempView("t");
        spark.sql("SELECT * FROM VALUES (1, 1), (NULL, 1), (3, 2) AS v(x, y)").createOrReplaceTempView("u");
    }

    @AfterAll
    static void close() {
        spark.close();
    }

    /// The value for each row of `t`.
    private static String valuesOf(String expression) {
        return spark.sql("SELECT " + expression + " FROM t ORDER BY a").collectAsList().stream()
                .map(row -> row.get(0))
                .toList()
                .toString();
    }

    @Test
    void inAndNotInAreBothFalseWhereTheStandardSaysNull() {
        assertThat(valuesOf("a IN (SELECT x FROM u WHERE y = b)")).isEqualTo("[false, true, false, false]");
        assertThat(valuesOf("a NOT IN (SELECT x FROM u WHERE y = b)")).isEqualTo("[false, false, false, true]");
        assertThat(valuesOf("(a, b) NOT IN (SELECT x, y FROM u)")).isEqualTo("[false, false, false, true]");
        assertThat(valuesOf("NOT (a IN (SELECT x FROM u) AND b = 1)")).isEqualTo("[false, false, false, true]");
        assertThat(valuesOf("(a IN (SELECT x FROM u)) = false")).isEqualTo("[false, false, false, false]");
        assertThat(valuesOf("NOT coalesce(a IN (SELECT x FROM u), true)")).isEqualTo("[true, false, true, true]");
    }

    @Test
    void anAggregateOfNoRowsHasItsOwnValue() {
        assertThat(valuesOf("(SELECT count(*) FROM u WHERE x = a)")).isEqualTo("[0, 1, 0, 0]");
        assertThat(valuesOf("(SELECT count(*) FROM u WHERE x < a)")).isEqualTo("[0, 0, 1, 2]");
        assertThat(valuesOf("(SELECT count(*) FROM u WHERE x = a HAVING count(*) = 0)"))
                .isEqualTo("[0, null, 0, 0]");
        assertThat(valuesOf("(SELECT count(*) FROM u WHERE x = a GROUP BY x)")).isEqualTo("[null, 1, null, null]");
    }

    @Test
    void aScalarSubqueryWithTwoRowsFails() {
        assertThatThrownBy(() -> valuesOf("(SELECT x FROM u WHERE y = b)"))
                .hasMessageContaining("SCALAR_SUBQUERY_TOO_MANY_ROWS");
        assertThatThrownBy(() -> valuesOf("(SELECT x FROM u)")).hasMessageContaining("SCALAR_SUBQUERY_TOO_MANY_ROWS");
    }
}
