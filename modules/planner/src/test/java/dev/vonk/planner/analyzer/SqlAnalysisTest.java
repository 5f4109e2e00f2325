package dev.vonk.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.vector.Batch;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlAnalysisTest {
    private final Fixture fixture = new Fixture();

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            select u.*, st.* from t, u                                   => a INT NOT NULL, c BIGINT NOT NULL, f INT, G INT
            select * from u x left join u y using (a)                    => a INT NOT NULL, c BIGINT NOT NULL, c BIGINT
            select y.a, a from u x left join u y using (a)               => a INT, a INT NOT NULL
            select y.* from u x full join u y using (a) where x.a > 0    => a INT, c BIGINT
            select a from u x join u y using (a) order by y.a            => a INT NOT NULL
            select count(y.a) n from u x natural join u y group by x.c   => n BIGINT NOT NULL
            select * from u left semi join t on u.a = t.a                => a INT NOT NULL, c BIGINT NOT NULL
            select a from (select a, a from t)                           => a INT NOT NULL
            select a from t order by b                                   => a INT NOT NULL
            select distinct a from t order by t.a                        => a INT NOT NULL
            select a + 1 x, x + 1 y, y + x z from t                      => x INT NOT NULL, y INT NOT NULL, z INT NOT NULL
            select a + 1 x, sum(b) y, y + x z from t group by x          => x INT NOT NULL, y BIGINT, z BIGINT
            select s from t group by 1 having s > 'a' order by max(b)    => s STRING
            select sum(b) b from t group by a having b > 1 and a > 1     => b BIGINT
            select a + 1 a from t group by a + 1 having a > 1            => a INT NOT NULL
            select s, count(*) n from t group by all order by all        => s STRING, n BIGINT NOT NULL
            select a from t group by a having exists (select 1 from u where c = sum(t.b)) => a INT NOT NULL
            select 1 + b x from t group by b + 1                         => x INT
            select st.f, f x from t                                      => f INT, x INT
            select 1 a, 2 a from t order by a                            => a INT NOT NULL, a INT NOT NULL
            select 1 st from t group by st having st.f > 0 order by st.f => st INT NOT NULL
            select 1 group by `1`                                        => `1` INT NOT NULL
            select a from u union select c from u                        => a BIGINT NOT NULL
            select a from u except select b from t                       => a INT NOT NULL
            with t as (select c from u) select * from t, t x             => c BIGINT NOT NULL, c BIGINT NOT NULL
            select * from values (1, null), (2L, 'x')                    => col1 BIGINT NOT NULL, col2 STRING
            select * from parquet.`u`, range(3) limit 1 + 1              => a INT NOT NULL, c BIGINT NOT NULL, id BIGINT NOT NULL
            """)
    void findsTheSchema(String sql, String schema) {
        assertThat(fixture.analyze(sql).schema()).isEqualTo(SqlParser.schema(schema));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            select z                                       => UNRESOLVED_COLUMN.WITHOUT_SUGGESTION
            select a from t, u                             => AMBIGUOUS_REFERENCE
            select t.a from t x                            => UNRESOLVED_COLUMN.WITH_SUGGESTION
            select z.* from t                              => CANNOT_RESOLVE_STAR_EXPAND
            select a as x, b as x, x from t                => AMBIGUOUS_LATERAL_COLUMN_ALIAS
            select a, sum(b) from t                        => MISSING_GROUP_BY
            select a, b from t group by a                  => MISSING_AGGREGATION
            select a from t group by 2                     => GROUP_BY_POS_OUT_OF_RANGE
            select sum(a) from t group by 1                => GROUP_BY_POS_AGGREGATE
            select sum(a) x from t group by x              => GROUP_BY_AGGREGATE
            select a + sum(b) from t group by all          => UNRESOLVED_ALL_IN_GROUP_BY
            select 1 x, sum(x) from t                      => UNSUPPORTED_FEATURE.LATERAL_COLUMN_ALIAS_IN_AGGREGATE_FUNC
            select sum(sum(a)) from t                      => NESTED_AGGREGATE_FUNCTION
            select a from t where sum(a) > 1               => INVALID_WHERE_CONDITION
            select a from t group by a having b > 1        => UNRESOLVED_COLUMN.WITH_SUGGESTION
            select s from t group by 1 having sum(a) > 1 order by max(b) => UNRESOLVED_COLUMN.WITH_SUGGESTION
            select distinct a from t order by b            => UNRESOLVED_COLUMN.WITH_SUGGESTION
            select a from t order by 2                     => ORDER_BY_POS_OUT_OF_RANGE
            select a from t order by m                     => DATATYPE_MISMATCH.INVALID_ORDERING_TYPE
            select a from t where a                        => DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN
            select 1 from t join u using (b)               => UNRESOLVED_USING_COLUMN_FOR_JOIN
            select (select 1, 2)                           => INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN
            select 1 in (select 1, 2)                      => DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH
            select (select b) from t group by a            => SCALAR_SUBQUERY_IS_IN_GROUP_BY_OR_AGGREGATE_FUNCTION
            select (select sum(t.a) from u) from t         => UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE
            select a from t limit a                        => INVALID_LIMIT_LIKE_EXPRESSION.IS_UNFOLDABLE
            select a from t limit -1                       => INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE
            select 1 union select 1, 2                     => NUM_COLUMNS_MISMATCH
            select a from t union select ar from t         => INCOMPATIBLE_COLUMN_TYPE
            select * from values (1), (1, 2)               => INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH
            select date'x'                                 => INVALID_TYPED_LITERAL
            select * from nope                             => TABLE_OR_VIEW_NOT_FOUND
            select nope(1)                                 => UNRESOLVED_ROUTINE
            select java_method('a', 'b')                   => UNSUPPORTED_FEATURE
            """)
    void failsWithSparksCondition(String sql, String condition) {
        assertThat(fixture.failure(sql).condition()).isEqualTo(condition);
    }

    @Test
    void placesAnUnknownNameAndOffersNearOnes() {
        VonkException failure = fixture.failure("select a,\n  1 + cc from u");
        assertThat(failure.reason()).contains("`cc`", "one of `c`, `a`");
        assertThat(List.of(failure.origin().line(), failure.origin().column())).containsExactly(2, 7);
        assertThat(fixture.failure("select uper('a')").reason()).contains("one of `upper`");
    }

    @Test
    void heedsCaseSensitivity() {
        Relation query = (Relation) SqlParser.statement("select A from u");
        Settings exact = Settings.DEFAULTS.with(Setting.CASE_SENSITIVE.key(), "true");
        assertThat(catchThrowableOfType(VonkException.class, () -> fixture.analyzer.analyze(query, exact))
                        .condition())
                .isEqualTo("UNRESOLVED_COLUMN.WITH_SUGGESTION");
    }

    @Test
    void countsRowsOnceHoweverItIsWritten() {
        Project project = (Project) fixture.analyze("select count(*), count(1), count('x') from t");
        assertThat(((Aggregate) project.input()).measures())
                .singleElement()
                .satisfies(measure -> assertThat(measure.call().arguments()).isEmpty());
    }

    @Test
    void cutsLocalRowsWhereSparkDoes() {
        Relation query = (Relation) SqlParser.statement("values 1, 2, 3, 4, 5");
        Scan scan = (Scan) fixture.analyzer.analyze(query, Settings.DEFAULTS.with(Setting.PARALLELISM.key(), "3"));
        assertThat(((MemoryTable) scan.table()).batches())
                .extracting(Batch::size)
                .containsExactly(1, 2, 2);
    }

    @Test
    void countsTomorrowFromTheExecution() {
        Settings utc = Settings.DEFAULTS.with(Setting.TIME_ZONE.key(), "UTC");
        LogicalPlan plan = fixture.analyzer.analyze((Relation) SqlParser.statement("select date 'tomorrow'"), utc);
        Project fixed = (Project) QueryTime.fix(plan, Instant.parse("1970-01-05T23:00:00Z"));
        assertThat(Evaluator.constant(fixed.assignments().getFirst().value())).isEqualTo(5L);
    }

    @Test
    void leavesTheTimeToEachExecution() {
        LogicalPlan plan = fixture.analyze("select current_timestamp");
        for (long second : List.of(1L, 2L)) {
            Project fixed = (Project) QueryTime.fix(plan, Instant.ofEpochSecond(second));
            assertThat(Evaluator.constant(fixed.assignments().getFirst().value()))
                    .isEqualTo(second * 1_000_000);
        }
    }
}
