package dev.vonk.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// Runs the example that each aggregate function is declared with, under each of its names.
class AggregateExamplesTest {
    private static final Engine ENGINE = new Engine(Settings.DEFAULTS.with(Setting.TIME_ZONE.key(), "UTC"));

    @AfterAll
    static void stop() {
        ENGINE.close();
    }

    @TestFactory
    Stream<DynamicTest> aggregateFunctions() {
        return Aggregates.declarations().stream()
                .flatMap(function -> function.names().stream()
                        .map(name -> DynamicTest.dynamicTest(name, () -> {
                            String usual = function.names().getFirst() + "(";
                            assertThat(function.example()).contains(usual);
                            check(function.example().replace(usual, name + "("), function.exampleResult());
                        })));
    }

    private static void check(String query, String expected) {
        Relation relation = new Relation.ToDf((Relation) SqlParser.statement(query), List.of("result"), null);
        List<String> lines = ENGINE.newSession()
                .show(relation, 2, 0, false, new Job())
                .lines()
                .toList();
        // Three rules, the header and one row.
        assertThat(lines).as(query).hasSize(5);
        assertThat(lines.get(3)).as(query).isEqualTo("|%-6s|".formatted(expected));
    }
}
