package dev.vonk.sql;

import dev.vonk.syntax.Expr;
import dev.vonk.syntax.RowChange;
import dev.vonk.syntax.RowChange.Action;
import dev.vonk.syntax.RowChange.Match;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A MERGE, clause by clause. Each step gives a new builder.
public final class DeltaMergeBuilder {
    private final DeltaTable table;
    private final RowChange.Merge merge;

    DeltaMergeBuilder(DeltaTable table, RowChange.Merge merge) {
        this.table = table;
        this.merge = merge;
    }

    public WhenMatched whenMatched() {
        return new WhenMatched(null);
    }

    public WhenMatched whenMatched(String condition) {
        return whenMatched(functions.expr(condition));
    }

    public WhenMatched whenMatched(Column condition) {
        return new WhenMatched(condition.expr());
    }

    public WhenNotMatched whenNotMatched() {
        return new WhenNotMatched(null);
    }

    public WhenNotMatched whenNotMatched(String condition) {
        return whenNotMatched(functions.expr(condition));
    }

    public WhenNotMatched whenNotMatched(Column condition) {
        return new WhenNotMatched(condition.expr());
    }

    public WhenNotMatchedBySource whenNotMatchedBySource() {
        return new WhenNotMatchedBySource(null);
    }

    public WhenNotMatchedBySource whenNotMatchedBySource(String condition) {
        return whenNotMatchedBySource(functions.expr(condition));
    }

    public WhenNotMatchedBySource whenNotMatchedBySource(Column condition) {
        return new WhenNotMatchedBySource(condition.expr());
    }

    public DeltaMergeBuilder withSchemaEvolution() {
        return with(merge.clauses(), true);
    }

    public Dataset<Row> execute() {
        return table.run(merge.command());
    }

    private DeltaMergeBuilder with(Match match, @Nullable Expr condition, Action action, Map<String, Column> values) {
        RowChange.Clause clause = new RowChange.Clause(match, condition, action, DeltaTable.assignments(values));
        return with(Stream.concat(merge.clauses().stream(), Stream.of(clause)).toList(), merge.evolvesSchema());
    }

    private DeltaMergeBuilder with(List<RowChange.Clause> clauses, boolean evolvesSchema) {
        return new DeltaMergeBuilder(
                table, new RowChange.Merge(merge.target(), merge.source(), merge.condition(), clauses, evolvesSchema));
    }

    public final class WhenMatched {
        private final @Nullable Expr condition;

        private WhenMatched(@Nullable Expr condition) {
            this.condition = condition;
        }

        public DeltaMergeBuilder update(Map<String, Column> values) {
            return with(Match.MATCHED, condition, Action.UPDATE, values);
        }

        public DeltaMergeBuilder updateExpr(Map<String, String> values) {
            return update(DeltaTable.parsed(values));
        }

        public DeltaMergeBuilder updateAll() {
            return with(Match.MATCHED, condition, Action.UPDATE_ALL, Map.of());
        }

        public DeltaMergeBuilder delete() {
            return with(Match.MATCHED, condition, Action.DELETE, Map.of());
        }
    }

    public final class WhenNotMatched {
        private final @Nullable Expr condition;

        private WhenNotMatched(@Nullable Expr condition) {
            this.condition = condition;
        }

        public DeltaMergeBuilder insert(Map<String, Column> values) {
            return with(Match.NOT_MATCHED_BY_TARGET, condition, Action.INSERT, values);
        }

        public DeltaMergeBuilder insertExpr(Map<String, String> values) {
            return insert(DeltaTable.parsed(values));
        }

        public DeltaMergeBuilder insertAll() {
            return with(Match.NOT_MATCHED_BY_TARGET, condition, Action.INSERT_ALL, Map.of());
        }
    }

    public final class WhenNotMatchedBySource {
        private final @Nullable Expr condition;

        private WhenNotMatchedBySource(@Nullable Expr condition) {
            this.condition = condition;
        }

        public DeltaMergeBuilder update(Map<String, Column> values) {
            return with(Match.NOT_MATCHED_BY_SOURCE, condition, Action.UPDATE, values);
        }

        public DeltaMergeBuilder updateExpr(Map<String, String> values) {
            return update(DeltaTable.parsed(values));
        }

        public DeltaMergeBuilder delete() {
            return with(Match.NOT_MATCHED_BY_SOURCE, condition, Action.DELETE, Map.of());
        }
    }
}
