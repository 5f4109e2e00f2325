package dev.vonk.engine.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Setting;
import dev.vonk.sql.Row;
import dev.vonk.sql.SparkSession;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;

class OptimizerPropertiesTest {
    private final SparkSession optimized = SparkSession.builder().create();
    private final SparkSession plain =
            SparkSession.builder().config(Setting.OPTIMIZER.key(), "false").create();

    @AfterProperty
    void close() {
        optimized.close();
        plain.close();
    }

    @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
    void optimizingChangesNoRows(@ForAll long seed) {
        RandomQueries queries = new RandomQueries(seed);
        String tables = createTables(queries);
        String query = queries.query();
        assertThat(rows(optimized, query)).as(tables + query).containsExactlyInAnyOrderElementsOf(rows(plain, query));
    }

    @Property(tries = 75, seed = "1", shrinking = ShrinkingMode.OFF)
    void aCorrelatedSubqueryGivesWhatItGivesForEachRowAlone(@ForAll long seed) {
        RandomQueries queries = new RandomQueries(seed);
        String tables = createTables(queries);
        String columns = "SELECT o.a, o.b, " + queries.subquery(List.of("o.a", "o.b"));
        List<String> expected = new ArrayList<>();
        for (Row row : plain.sql("SELECT a, b FROM t0").collectAsList()) {
            expected.addAll(
                    rows(plain, columns.replace("o.a", literal(row.get(0))).replace("o.b", literal(row.get(1)))));
        }
        assertThat(rows(optimized, columns + " FROM t0 o"))
                .as(tables + columns)
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static String literal(Object value) {
        return "CAST(" + value + " AS INT)";
    }

    private String createTables(RandomQueries queries) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < RandomQueries.TABLES; i++) {
            String rows = queries.rows();
            optimized.sql(rows).createOrReplaceTempView("t" + i);
            plain.sql(rows).createOrReplaceTempView("t" + i);
            text.append("t").append(i).append(": ").append(rows).append('\n');
        }
        return text.toString();
    }

    private static List<String> rows(SparkSession spark, String query) {
        return spark.sql(query).collectAsList().stream().map(Row::toString).toList();
    }
}
