package dev.vonk.engine.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Settings;
import dev.vonk.engine.Engine;
import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.optimization.Optimizations;
import dev.vonk.plan.profile.QueryProfile;
import dev.vonk.syntax.ExplainMode;
import dev.vonk.syntax.Relation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Runs a query for each optimisation with it and without. The rows must be the same, and the plan or a counter not.
class OptimizationsTest {
    private static final Path QUERIES = Path.of("src/test/resources/optimizations.sql");
    private static final Path PAGE = Path.of("../../docs/optimizations.md");
    private static final String HEAD = """
            # Optimisations

            Vonk has %d. None changes a result, and each has a test that shows it changing a plan or a counter. To turn some off:

            ```sql
            SET spark.sql.optimizer.excludedRules = ReorderJoins, RuntimeFilters
            ```

            Those with a setting of Spark's obey that instead. `EXPLAIN ANALYZE` names the ones that acted while a query ran.
            Those marked † go beyond Spark, and `spark.vonk.enhancements=false` turns them off.
            This page is generated from `Optimization`, by `OptimizationsTest` with `-Dreference.update=true`.
            """.formatted(Optimization.values().length);

    private record Case(List<String> settings, String query) {}

    private record Run(List<String> rows, String plans, QueryProfile profile) {}

    private static final Map<String, Case> CASES = new HashMap<>();
    private static Engine engine;

    @BeforeAll
    static void makeTables(@TempDir Path warehouse) throws IOException {
        engine = new Engine(new Settings(Map.of(
                "spark.sql.warehouse.dir", warehouse.toString(),
                "spark.default.parallelism", "2",
                "spark.vonk.cache.enabled", "false")));
        Session session = engine.newSession();
        for (String block : Files.readString(QUERIES).strip().split(";\\s*", 0)) {
            if (block.contains("CREATE TABLE")) {
                var _ = session.run(session.parse(block), new Job());
            } else {
                List<String> head =
                        List.of(block.substring(3, block.indexOf('\n')).split(" ", -1));
                CASES.put(head.getFirst(), new Case(head.subList(1, head.size()), block));
            }
        }
    }

    @AfterAll
    static void stop() {
        engine.close();
    }

    @ParameterizedTest
    @EnumSource
    void changesThePlanOrACounterAndNoRow(Optimization optimization) {
        Case example = CASES.get(optimization.ruleName());
        assertThat(example)
                .as("a query for %s in %s", optimization.ruleName(), QUERIES)
                .isNotNull();
        Run on = run(example, "spark.sql.optimizer.excludedRules", "");
        Run off = optimization.setting() == null
                ? run(example, "spark.sql.optimizer.excludedRules", optimization.ruleName())
                : run(example, optimization.setting(), "false");
        assertThat(on.rows).as("rows of %s", optimization).isEqualTo(off.rows);
        switch (optimization.group()) {
            case RUNNING -> {
                assertThat(on.profile.techniques()).containsKey(optimization);
                assertThat(off.profile.techniques()).doesNotContainKey(optimization);
            }
            case ADAPTING -> {
                assertThat(on.profile.decisions())
                        .as("%s", optimization)
                        .anyMatch(each -> each.technique().equals(optimization.ruleName()));
                assertThat(off.profile.decisions())
                        .noneMatch(each -> each.technique().equals(optimization.ruleName()));
            }
            default -> assertThat(on.plans).as("plans of %s", optimization).isNotEqualTo(off.plans);
        }
    }

    @Test
    void withoutEnhancementsEachThatGoesBeyondSparkIsOff() {
        for (Optimization each : Optimizations.beyondSpark()) {
            Case example = CASES.get(each.ruleName());
            Run plain = run(example, "spark.vonk.enhancements", "false");
            assertThat(plain.rows).isEqualTo(run(example, "spark.vonk.enhancements", "true").rows);
            assertThat(plain.profile.techniques()).doesNotContainKey(each);
            assertThat(plain.profile.decisions())
                    .noneMatch(made -> made.technique().equals(each.ruleName()));
            if (each.group().compareTo(Optimization.Group.ADAPTING) < 0) {
                assertThat(plain.plans)
                        .as("%s", each)
                        .isNotEqualTo(run(example, "spark.vonk.enhancements", "true").plans);
            }
        }
    }

    /// Without this, a plan that differs from run to run would pass for one that an optimisation changed.
    @Test
    void aRuleThatDoesNotApplyLeavesThePlanAsItIs() {
        CASES.forEach((name, example) -> assertThat(
                        plans(session(example, "spark.sql.optimizer.excludedRules", "some.Other"), example))
                .as(name)
                .isEqualTo(plans(session(example, "spark.sql.optimizer.excludedRules", ""), example)));
    }

    @Test
    void thePageIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(HEAD);
        Optimization.Group group = null;
        for (Optimization each : Optimization.values()) {
            if (each.group() != group) {
                group = each.group();
                page.append("\n## " + group.title() + "\n\n| Name | What it does |\n|---|---|\n");
            }
            String setting = each.setting() == null ? "" : " Setting: `" + each.setting() + "`.";
            String mark = Optimizations.beyondSpark().contains(each) ? " †" : "";
            page.append("| `" + each.ruleName() + "`" + mark + " | " + each.description() + setting + " |\n");
        }
        if (Boolean.getBoolean("reference.update")) {
            Files.writeString(PAGE, page);
        }
        assertThat(Files.readString(PAGE))
                .as("run this test with -Dreference.update=true")
                .isEqualTo(page.toString());
    }

    private static Run run(Case example, String key, String value) {
        Session session = session(example, key, value);
        List<String> rows = session.collect((Relation) session.parse(example.query), new Job()).stream()
                .map(Object::toString)
                .sorted()
                .toList();
        return new Run(rows, plans(session, example), session.lastProfile());
    }

    private static Session session(Case example, String key, String value) {
        Session session = engine.newSession();
        example.settings.forEach(
                each -> session.set(each.substring(0, each.indexOf('=')), each.substring(each.indexOf('=') + 1)));
        session.set(key, value);
        return session;
    }

    private static String plans(Session session, Case example) {
        String text = session.explain(session.parse(example.query), ExplainMode.EXTENDED, new Job());
        return text.substring(text.indexOf("== Optimized")).replaceAll("#\\d+", "");
    }
}
