package dev.vonk.planner.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.explain.ExpressionText;
import dev.vonk.planner.optimizer.expression.SimplifyExpressions;
import org.junit.jupiter.api.Test;

class SimplifyExpressionsTest {
    private static String simplified(String expression) {
        Project plan = (Project) Shop.analyze("SELECT " + expression + " AS result FROM t");
        return Shop.withoutIds(ExpressionText.of(
                SimplifyExpressions.simplify(plan.assignments().getFirst().value())));
    }

    @Test
    void foldsConstantsButNotThoseThatFail() {
        assertThat(simplified("a + (1 + 2)")).isEqualTo("(a + 3)");
        assertThat(simplified("DATE '2020-01-31' + INTERVAL 1 MONTH")).isEqualTo("2020-02-29");
        assertThat(simplified("2147483647 + 1")).isEqualTo("(2147483647 + 1)");
        assertThat(simplified("rand(1)")).startsWith("rand(");
    }

    @Test
    void propagatesNulls() {
        assertThat(simplified("a + NULL")).isEqualTo("null");
        assertThat(simplified("(a <=> b) IS NULL")).isEqualTo("false");
        assertThat(simplified("a <=> NULL")).isEqualTo("(a <=> null)");
    }

    @Test
    void simplifiesConnectives() {
        assertThat(simplified("a = 1 AND (true AND b = 2) AND a = 1")).isEqualTo("((a = 1) AND (b = 2))");
        assertThat(simplified("a = 1 OR 1 = 1")).isEqualTo("true");
        assertThat(simplified("a = 1 AND NULL")).isEqualTo("((a = 1) AND null)");
    }

    @Test
    void pushesDownNegations() {
        assertThat(simplified("NOT (a < 1 OR b IS NULL OR NOT a = b)"))
                .isEqualTo("((a >= 1) AND isnotnull(b) AND (a = b))");
    }

    @Test
    void dropsBranchesThatAreNeverChosen() {
        assertThat(simplified("CASE WHEN 1 = 2 THEN 1 WHEN a = 1 THEN 2 WHEN true THEN 3 ELSE 4 END"))
                .isEqualTo("CASE WHEN (a = 1) THEN 2 ELSE 3 END");
        assertThat(simplified("coalesce(NULL, a, 0, b)")).isEqualTo("coalesce(a, 0)");
    }

    @Test
    void unwrapsCastsOnlyWhereExact() {
        assertThat(simplified("5L < CAST(a AS BIGINT)")).isEqualTo("(a > 5)");
        assertThat(simplified("a IN (1L, 2L)")).isEqualTo("(a IN (1, 2))");
        assertThat(simplified("a = 2.0D")).isEqualTo("(a = 2)");
        assertThat(simplified("a < 2.5")).contains("cast(a");
        assertThat(simplified("a < 3000000000")).contains("cast(a");
        assertThat(simplified("CAST(a AS SMALLINT) = 1S")).contains("cast(a");
        assertThat(simplified("CAST(a AS FLOAT) = 16777216F")).contains("cast(a");
    }

    @Test
    void factorsOutWhatCannotFail() {
        assertThat(simplified("(a = b AND a > 1) OR (b < 0 AND a = b)"))
                .isEqualTo("((a = b) AND ((a > 1) OR (b < 0)))");
        assertThat(simplified("(b > 0 AND a % b = 1) OR (b < -9 AND a % b = 1)"))
                .startsWith("(((b > 0) AND");
    }

    @Test
    void mergesEqualitiesIntoLists() {
        assertThat(simplified("a = 1 OR 2 = a OR a IN (3, 4) OR b = 5")).isEqualTo("((a IN (1, 2, 3, 4)) OR (b = 5))");
    }
}
