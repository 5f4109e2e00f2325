package dev.vonk.planner.optimizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vonk.planner.optimizer.rule.RelaxSingleJoins;
import dev.vonk.planner.optimizer.subquery.RemoveSubqueries;
import org.junit.jupiter.api.Test;

class RemoveSubqueriesTest {
    private static String removed(String query) {
        return Shop.after(query, new RemoveSubqueries());
    }

    @Test
    void existsAndInBecomeSemiAndAntiJoins() {
        assertThat(removed("SELECT * FROM t WHERE EXISTS (SELECT 1 FROM u WHERE x = a AND y > 0)"))
                .isEqualTo("Join SEMI (x = a) {t, Filter (y > 0) {u}}");
        assertThat(removed("SELECT * FROM t WHERE NOT EXISTS (SELECT 1 FROM u WHERE x < a)"))
                .isEqualTo("Join ANTI (x < a) {t, u}");
        assertThat(removed("SELECT * FROM t WHERE a IN (SELECT x FROM u)")).isEqualTo("Join SEMI (a = x) {t, u}");
    }

    @Test
    void aJoinIsNullAwareOnlyWhereNullsCanMatter() {
        assertThat(removed("SELECT * FROM t WHERE a NOT IN (SELECT x FROM u)"))
                .isEqualTo("Join ANTI null-aware (a = x) {t, u}");
        assertThat(removed("SELECT * FROM range(3) WHERE id NOT IN (SELECT id FROM range(2))"))
                .doesNotContain("null-aware");
        assertThat(removed("SELECT * FROM t WHERE b = 1 OR a IN (SELECT x FROM u)"))
                .contains("Join MARK (a = x) AS exists");
        assertThat(removed("SELECT a NOT IN (SELECT x FROM u) FROM t")).contains("Join MARK null-aware (a = x)");
    }

    @Test
    void anEqualityBecomesAGroupingKeyAndCountStaysZero() {
        assertThat(removed("SELECT (SELECT count(*) FROM u WHERE x = a) AS n FROM t"))
                .isEqualTo(
                        "Project [coalesce(count, 0) AS n] {Join LEFT (x = a) {t, Aggregate [x] [count(*) AS count] {u}}}");
    }

    @Test
    void otherCorrelationsRunOverTheDistinctOuterValues() {
        assertThat(removed("SELECT (SELECT max(y) FROM u WHERE x < a) AS n FROM t"))
                .contains("Join LEFT (a <=> a)", "Join INNER {u, Aggregate [a] [] {t}}");
    }

    @Test
    void aScalarSubqueryIsCheckedOnlyIfItCouldHaveTwoRows() {
        Rule[] rules = {new RemoveSubqueries(), new RelaxSingleJoins()};
        assertThat(Shop.after("SELECT (SELECT y FROM u WHERE x = a) FROM t", rules))
                .contains("Join SINGLE");
        assertThat(Shop.after("SELECT (SELECT max(y) FROM u WHERE x = a GROUP BY x) FROM t", rules))
                .contains("Join LEFT");
    }

    @Test
    void aComparedScalarSubqueryJoinsTheTableThatItFilters() {
        assertThat(Shop.shape(Shop.optimize(
                        "SELECT amount FROM lines, items WHERE line_item = item_id AND colour = (SELECT x FROM u)")))
                .isEqualTo(
                        "Join INNER (line_item = item_id) {lines, Join INNER (colour = x) {items, Join SINGLE {local rows, u}}}");
    }

    @Test
    void refusesASubqueryOverBothSidesOfAnOuterJoin() {

        assertThatThrownBy(
                        () -> removed("SELECT * FROM t LEFT JOIN u ON EXISTS (SELECT 1 FROM v WHERE p = a AND q = x)"))
                .hasMessageContaining("UNSUPPORTED_CORRELATED_EXPRESSION_IN_JOIN_CONDITION");
    }
}
