package dev.vonk.planner.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.planner.optimizer.expression.SimplifyExpressions;
import dev.vonk.planner.optimizer.filter.OrderConjuncts;
import dev.vonk.planner.optimizer.filter.PushDownFilters;
import dev.vonk.planner.statistics.Estimator;
import org.junit.jupiter.api.Test;

class PushDownFiltersTest {
    private static String pushed(String query) {
        return Shop.after(query, new SimplifyExpressions(), new PushDownFilters());
    }

    @Test
    void splitsAFilterOverAnInnerJoin() {
        assertThat(pushed("SELECT * FROM t, u WHERE a = x AND b > 1 AND y > 2"))
                .isEqualTo("Join INNER (a = x) {Filter (b > 1) {t}, Filter (y > 2) {u}}");
    }

    @Test
    void keepsTheRowsThatAnOuterJoinPreservesOrPads() {
        assertThat(pushed("SELECT * FROM t LEFT JOIN u ON a = x AND b > 1 AND y > 2 WHERE b < 9 AND y IS NULL"))
                .isEqualTo(
                        "Filter isnull(y) {Join LEFT ((a = x) AND (b > 1)) {Filter (b < 9) {t}, Filter (y > 2) {u}}}");
    }

    @Test
    void passesProjectionsUnionsAndGroupingKeys() {
        assertThat(
                        pushed(
                                "SELECT * FROM (SELECT a, count(*) n FROM (SELECT a FROM t UNION ALL SELECT x FROM u) GROUP BY a) WHERE a > 1 AND n > 2"))
                .contains("Filter (count > 2) {Aggregate")
                .contains("{Filter (a > 1) {t}, Filter (x > 1) {u}}");
    }

    @Test
    void stopsAtLimitsVolatileExpressionsAndAggregationsWithoutKeys() {
        assertThat(pushed("SELECT * FROM (SELECT * FROM t LIMIT 5) WHERE a > 1"))
                .isEqualTo("Filter (a > 1) {Limit 5 {t}}");
        assertThat(pushed("SELECT * FROM (SELECT a, rand(1) r FROM t) WHERE a > 1"))
                .startsWith("Filter (a > 1) {Project");
        assertThat(pushed("SELECT * FROM (SELECT * FROM t WHERE rand(1) < 0.5) WHERE a > 1"))
                .startsWith("Filter (a > 1) {Filter");
        assertThat(pushed("SELECT * FROM (SELECT max(a) FROM t) WHERE false")).contains("Filter false {Aggregate");
    }

    @Test
    void keepsWhatCanFailBehindItsGuard() {
        assertThat(Shop.shape(Shop.optimize("SELECT * FROM (SELECT * FROM t WHERE b > 0) WHERE a % b = 1")))
                .isEqualTo("Filter ((b > 0) AND ((a % b) = 1)) {t}");
        assertThat(Shop.shape(Shop.optimize("SELECT * FROM t WHERE b > (SELECT min(y) FROM u) AND a % b = 1")))
                .doesNotContain("Filter ((a % b) = 1) {t}");
    }

    @Test
    void infersFiltersAcrossEqualities() {
        assertThat(pushed("SELECT * FROM t, u, v WHERE a = x AND a = p AND x < 5"))
                .contains("Filter (a < 5) {t}", "Filter (x < 5) {u}", "Filter (p < 5) {v}");
        assertThat(pushed("SELECT * FROM t LEFT JOIN (SELECT * FROM u WHERE x > 0) ON a = x WHERE a < 5"))
                .isEqualTo("Join LEFT (a = x) {Filter (a < 5) {t}, Filter ((x > 0) AND (x < 5)) {u}}");
        assertThat(pushed("SELECT * FROM t, u WHERE a = x AND 7 % a = 1")).endsWith(", u}");
    }

    @Test
    void derivesFiltersFromDisjunctions() {
        assertThat(pushed("SELECT * FROM t, u WHERE (a = 1 AND x = 2) OR (a = 3 AND y = 4 AND b = y)"))
                .endsWith("{Filter (a IN (1, 3)) {t}, Filter ((x = 2) OR (y = 4)) {u}}");
        assertThat(pushed("SELECT * FROM t, u WHERE (a = 1 AND x = 2) OR a = 3"))
                .endsWith(", u}");
    }

    @Test
    void ordersConjunctsByWhatTheyDrop() {
        assertThat(Shop.after(
                        "SELECT * FROM orders WHERE 9 % day = 0 AND day > 10 AND buyer = 7",
                        new OrderConjuncts(new Estimator())))
                .isEqualTo("Filter ((buyer = 7) AND (day > 10) AND ((9 % day) = 0)) {orders}");
    }

    @Test
    void givesCommaJoinsTheirConditionsWithTheOptimizerOff() {
        Settings off = Settings.DEFAULTS.with(Setting.OPTIMIZER.key(), "false");
        assertThat(Shop.shape(Optimizer.optimize(Shop.analyze("SELECT * FROM t, u, v WHERE a = x AND y = p"), off)))
                .isEqualTo("Join INNER (y = p) {Join INNER (a = x) {t, u}, v}");
    }
}
