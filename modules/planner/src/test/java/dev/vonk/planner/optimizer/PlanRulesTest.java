package dev.vonk.planner.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Settings;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.explain.LogicalPlanText;
import dev.vonk.planner.optimizer.aggregate.SplitDistinctAggregates;
import dev.vonk.planner.optimizer.rule.MergeProjects;
import dev.vonk.planner.optimizer.rule.PropagateEmptyRelations;
import dev.vonk.planner.optimizer.rule.PruneColumns;
import dev.vonk.planner.optimizer.rule.PushDownLimits;
import dev.vonk.planner.optimizer.rule.RemoveNeedlessSorts;
import dev.vonk.planner.optimizer.rule.SimplifyOuterJoins;
import dev.vonk.planner.statistics.Estimator;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanRulesTest {
    @Test
    void prunesColumnsDownToTheScan() {
        assertThat(Shop.withoutIds(
                        LogicalPlanText.of(Shop.optimize("SELECT b FROM (SELECT *, a + 1 FROM t, u WHERE a = x)"))))
                .contains("Scan t [a, b]", "Scan u [x]")
                .doesNotContain("+ 1");
    }

    @Test
    void prunesAJoinThatAddsOnlyUnreadColumns() {
        assertThat(Shop.after("SELECT a FROM t LEFT JOIN (SELECT x FROM u GROUP BY x) ON a = x", new PruneColumns()))
                .isEqualTo("t");
        assertThat(Shop.after("SELECT a FROM t LEFT JOIN u ON a = x", new PruneColumns()))
                .startsWith("Join LEFT");
    }

    @Test
    void mergesProjectsWithoutRepeatingWork() {
        assertThat(Shop.after("SELECT c * 2 AS d FROM (SELECT a + 1 AS c FROM t)", new MergeProjects()))
                .isEqualTo("Project [((a + 1) * 2) AS d] {t}");
        assertThat(Shop.after("SELECT c * c AS d FROM (SELECT a + 1 AS c FROM t)", new MergeProjects()))
                .isEqualTo("Project [(c * c) AS d] {Project [(a + 1) AS c] {t}}");
    }

    @Test
    void aStackOfProjectsDoesNotBlowUp() {
        LogicalPlan plan = Shop.analyze("SELECT a FROM t");
        for (int i = 0; i < 300; i++) {
            Column last = plan.output().getLast();
            Expression twice = Functions.bind("+", List.of(last, last), Mode.NEUTRAL);
            plan = Projections.extend(plan, List.of(new Assignment(Column.fresh("c", twice), twice)));
        }
        plan = new Filter(
                plan, Predicates.compare(Call.LESS, plan.output().getLast(), new Literal(SimpleType.INT, 1L)));
        LogicalPlan optimized = Optimizer.optimize(plan, Settings.DEFAULTS);
        assertThat(optimized.output()).isEqualTo(plan.output());
        assertThat(LogicalPlanText.of(optimized).length())
                .isLessThan(2 * LogicalPlanText.of(plan).length());
    }

    @Test
    void keepsTheNamesThatWereAskedFor() {
        assertThat(Shop.optimize("SELECT B, A FROM t ORDER BY a LIMIT 3")
                        .schema()
                        .names())
                .containsExactly("B", "A");
    }

    @Test
    void removesSortsThatNothingObserves() {
        Rule rule = new RemoveNeedlessSorts();
        assertThat(Shop.after("SELECT max(a) FROM (SELECT * FROM t ORDER BY b)", rule))
                .doesNotContain("Sort");
        assertThat(Shop.after("SELECT * FROM (SELECT * FROM t ORDER BY b) ORDER BY a", rule))
                .isEqualTo("Sort [a ASC NULLS FIRST] {t}");
        assertThat(Shop.after("SELECT first(a) FROM (SELECT * FROM t ORDER BY b)", rule))
                .contains("Sort");
        assertThat(Shop.after("SELECT max(a) FROM (SELECT * FROM t ORDER BY b LIMIT 3)", rule))
                .contains("Sort");
        assertThat(Shop.shape(Shop.optimize("SELECT a, (SELECT max(x) FROM u) FROM (SELECT * FROM t ORDER BY b)")))
                .contains("Join SINGLE {Sort");
    }

    @Test
    void pushesDownAndMergesLimits() {
        Rule rule = new PushDownLimits();
        assertThat(Shop.after("SELECT * FROM (SELECT * FROM t LIMIT 10 OFFSET 2) LIMIT 9 OFFSET 3", rule))
                .isEqualTo("Limit 7 offset 5 {t}");
        assertThat(Shop.after("SELECT a FROM t UNION ALL SELECT x FROM u LIMIT 2 OFFSET 1", rule))
                .endsWith("{Limit 3 {t}, Limit 3 {u}}}");
        assertThat(Shop.after("SELECT * FROM t LEFT JOIN u ON a = x LIMIT 2", rule))
                .isEqualTo("Limit 2 {Join LEFT (a = x) {Limit 2 {t}, u}}");
    }

    @Test
    void propagatesEmptyRelations() {
        Rule rule = new PropagateEmptyRelations();
        assertThat(Shop.after("SELECT a FROM t JOIN (SELECT * FROM u LIMIT 0) ON a = x GROUP BY a", rule))
                .isEqualTo("local rows");
        assertThat(Shop.after("SELECT * FROM t LEFT JOIN u ON false", rule))
                .isEqualTo("Project [a, b, s, null AS x, null AS y] {t}");
        assertThat(Shop.after("SELECT count(*) FROM t WHERE false", rule))
                .contains("Aggregate [] [count(*) AS count] {local rows}");
    }

    @Test
    void simplifiesOuterJoinsUnderFiltersThatRejectNulls() {
        Rule rule = new SimplifyOuterJoins();
        assertThat(Shop.after("SELECT * FROM t LEFT JOIN u ON a = x WHERE y + 1 > 0", rule))
                .contains("Join INNER");
        assertThat(Shop.after("SELECT * FROM t FULL JOIN u ON a = x WHERE b > 0", rule))
                .contains("Join LEFT");
        assertThat(Shop.after("SELECT * FROM t LEFT JOIN u ON a = x JOIN v ON y = p", rule))
                .doesNotContain("LEFT");
        assertThat(Shop.after("SELECT * FROM t LEFT JOIN u ON a = x WHERE y > 0 OR b > 0", rule))
                .contains("Join LEFT");
        assertThat(Shop.after("SELECT * FROM t LEFT JOIN u ON a = x WHERE coalesce(y, 1) > 0", rule))
                .contains("Join LEFT");
    }

    @Test
    void splitsDistinctAggregatesThatShareTheirArguments() {
        Rule rule = new SplitDistinctAggregates(new Estimator());
        assertThat(Shop.after("SELECT a, count(DISTINCT b), sum(DISTINCT b) FROM t GROUP BY a", rule))
                .contains("Aggregate [a] [count(b) AS count, sum(b) AS sum] {Aggregate [a, b] [] {t}}");
        assertThat(Shop.after("SELECT count(DISTINCT b), max(a) FROM t", rule))
                .contains("{Aggregate [b] [max(a) AS max] {t}}");
        assertThat(Shop.after("SELECT count(DISTINCT a), count(DISTINCT b) FROM t", rule))
                .contains("count(DISTINCT a)");
    }
}
