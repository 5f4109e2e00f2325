package dev.vonk.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import dev.vonk.data.Values;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.SqlParser;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DataFrameAnalysisTest {
    private final Fixture fixture = new Fixture();
    private long planIds;
    private final Relation.Tagged u = read("u");

    @Test
    void filtersAndSortsByDroppedColumns() {
        Relation filtered = tag(new Relation.Filter(select(u, name("a")), Expr.Call.of("isnull", column(u, "c"))));
        Relation sorted = new Relation.Sort(filtered, List.of(new Expr.SortKey(name("c"), true, true)), true);
        assertThat(fixture.analyze(sorted).schema().names()).containsExactly("a");
        assertThat(fixture.failure(select(filtered, column(u, "c"))).condition())
                .isEqualTo("UNRESOLVED_COLUMN.WITH_SUGGESTION");
    }

    @Test
    void filtersGroupsByAnAggregateOfTheirRows() {
        Relation groups = tag(new Relation.Aggregate(u, List.of(name("a")), List.of(SqlParser.expression("count(*)"))));
        Relation filtered = new Relation.Filter(groups, SqlParser.expression("sum(c) > 1"));
        assertThat(fixture.analyze(filtered).schema().names()).containsExactly("a", "count(1)");
    }

    @Test
    void tellsTheSidesOfASelfJoinApart() {
        Relation.Tagged derived = select(u, name("a"));
        schema(u);
        schema(derived);
        Join join = (Join) fixture.analyze(join(u, derived, Expr.Call.of("=", column(u, "a"), column(derived, "a"))));
        assertThat(((Call) join.condition()).arguments())
                .containsExactly(
                        join.left().output().getFirst(), join.right().output().getFirst());
    }

    @Test
    void refusesColumnsThatAreOnBothSidesOrOnNeither() {
        assertThat(fixture.failure(select(join(u, u, null), column(u, "a"))).condition())
                .isEqualTo("AMBIGUOUS_COLUMN_REFERENCE");
        assertThat(fixture.failure(select(u, column(read("u"), "a"))).condition())
                .isEqualTo("CANNOT_RESOLVE_DATAFRAME_COLUMN");
    }

    @Test
    void followsAColumnThroughDropDuplicatesAndAnOuterJoin() {
        Relation unique = tag(new Relation.Deduplicate(u, List.of("a")));
        Relation joined = new Relation.Join(read("t"), unique, Relation.JoinType.LEFT, null, List.of("a"), false);
        assertThat(fixture.analyze(select(joined, column(u, "a"), column(u, "c")))
                        .schema())
                .isEqualTo(SqlParser.schema("a INT, c BIGINT"));
    }

    @Test
    void addsReplacesRenamesAndDropsColumns() {
        Relation added =
                new Relation.WithColumns(u, List.of(new Expr.Alias(name("c"), "A"), new Expr.Alias(name("a"), "x")));
        Relation renamed = new Relation.RenameColumns(
                added, List.of(new Relation.Rename("x", "y"), new Relation.Rename("y", "z")));
        assertThat(fixture.analyze(new Relation.Drop(renamed, List.of("nope"), List.of(column(u, "c"))))
                        .schema())
                .isEqualTo(SqlParser.schema("A BIGINT NOT NULL, z INT NOT NULL"));
    }

    @Test
    void unitesByName() {
        Relation union = new Relation.SetOperation(
                Relation.SetOperator.UNION,
                u,
                select(read("t"), name("s"), name("a")),
                true,
                Relation.ColumnMatching.BY_NAME_ALLOWING_MISSING);
        assertThat(fixture.analyze(union).schema()).isEqualTo(SqlParser.schema("a INT NOT NULL, c BIGINT, s STRING"));
    }

    @Test
    void analysesEachStepOfAChainOnce() {
        Relation chain = u;
        for (int i = 0; i < 200; i++) {
            chain = tag(new Relation.WithColumns(chain, List.of(new Expr.Alias(column(u, "a"), "c" + i))));
            assertThat(schema(chain).fields()).hasSize(i + 3);
        }
        assertThat(fixture.opened).isEqualTo(1);
    }

    @Test
    void recallsEqualPlansAndNoOthers() {
        schema(u);
        schema(new Relation.Tagged(read("u").input(), u.planId()));
        assertThat(fixture.opened).isEqualTo(1);
        assertThat(schema(new Relation.Tagged(read("t").input(), u.planId())).names())
                .contains("s");
    }

    @Test
    void listsFilesAnewUnlessTheSchemaWasAskedForLately() {
        fixture.analyze(u);
        schema(u);
        fixture.analyze(u);
        assertThat(fixture.opened).isEqualTo(2);
        fixture.analyzer.invalidate();
        schema(u);
        assertThat(fixture.opened).isEqualTo(3);
        for (int i = 0; i < 32; i++) {
            fixture.analyze(new Relation.OneRow());
        }
        schema(u);
        assertThat(fixture.opened).isEqualTo(4);
        fixture.analyzer.schema(u, Settings.DEFAULTS.with(Setting.ANSI.key(), "false"));
        assertThat(fixture.opened).isEqualTo(5);
    }

    @Test
    void recallsLocalRowsByTheirValues() {
        List<Column> columns = fixture.analyze(remembered(local(1))).output();
        assertThat(fixture.analyze(local(1)).output()).isEqualTo(columns);
        assertThat(fixture.analyze(local(2)).output()).isNotEqualTo(columns);
    }

    private Relation remembered(Relation relation) {
        schema(relation);
        return relation;
    }

    private static Relation local(long value) {
        Batch batch = new Batch(List.of(Values.toVector(SimpleType.LONG, List.of(value))), 1);
        return new Relation.Tagged(new Relation.Local(SqlParser.schema("x BIGINT"), List.of(batch)), 0);
    }

    private StructType schema(Relation relation) {
        return fixture.analyzer.schema(relation, Settings.DEFAULTS);
    }

    private Relation.Tagged tag(Relation relation) {
        return new Relation.Tagged(relation, ++planIds);
    }

    private Relation.Tagged read(String path) {
        return tag(new Relation.Read(null, List.of(path), Map.of(), null));
    }

    private Relation.Tagged select(Relation input, Expr... items) {
        return tag(new Relation.Project(input, List.of(items)));
    }

    private Relation.Tagged join(Relation left, Relation right, Expr condition) {
        return tag(new Relation.Join(left, right, Relation.JoinType.INNER, condition, List.of(), false));
    }

    private static Expr name(String name) {
        return new Expr.Name(List.of(name), null, null);
    }

    private static Expr column(Relation.Tagged dataFrame, String name) {
        return new Expr.Name(List.of(name), dataFrame.planId(), null);
    }
}
