package dev.vonk.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.StructType;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.plan.table.Table;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// A catalog with two empty views, which counts how often files are opened.
final class Fixture implements Catalog {
    private static final Map<String, String> VIEWS = Map.of(
            "t",
                    "a INT NOT NULL, b INT, s STRING, st STRUCT<f: INT, G: INT>, ar ARRAY<INT>, m MAP<STRING, INT>, d DATE, p BOOLEAN",
            "u", "a INT NOT NULL, c BIGINT NOT NULL");

    final Analyzer analyzer = new Analyzer(this);
    int opened;

    @Override
    public Optional<Source> relation(List<String> name) {
        return Optional.ofNullable(VIEWS.get(String.join(".", name)))
                .map(schema -> new Source(name, Scan.of(table(schema))));
    }

    @Override
    public List<String> relationNames() {
        return List.copyOf(VIEWS.keySet());
    }

    @Override
    public boolean isFormat(String name) {
        return name.equals("parquet");
    }

    /// The path is the name of the view whose schema the files have.
    @Override
    public Table open(String format, List<String> paths, Map<String, String> options, StructType schema) {
        opened++;
        return table(VIEWS.get(paths.getFirst()));
    }

    LogicalPlan analyze(String sql) {
        return analyze((Relation) SqlParser.statement(sql));
    }

    LogicalPlan analyze(Relation relation) {
        LogicalPlan plan = analyzer.analyze(relation, Settings.DEFAULTS);
        assertThat(Plans.outerColumns(plan)).as("columns that nothing produces").isEmpty();
        assertSidesAreDistinct(plan);
        return plan;
    }

    VonkException failure(String sql) {
        return catchThrowableOfType(VonkException.class, () -> analyze(sql));
    }

    VonkException failure(Relation relation) {
        return catchThrowableOfType(VonkException.class, () -> analyze(relation));
    }

    private static Table table(String schema) {
        return new MemoryTable(SqlParser.schema(schema), List.of());
    }

    private static void assertSidesAreDistinct(LogicalPlan plan) {
        List<LogicalPlan> inputs = Plans.inputs(plan);
        if (inputs.size() > 1) {
            assertThat(inputs.stream().flatMap(input -> input.output().stream()))
                    .doesNotHaveDuplicates();
        }
        inputs.forEach(Fixture::assertSidesAreDistinct);
    }
}
