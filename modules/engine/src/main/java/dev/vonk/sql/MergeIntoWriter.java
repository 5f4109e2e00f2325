package dev.vonk.sql;

import dev.vonk.engine.Job;
import dev.vonk.engine.Session;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import dev.vonk.syntax.RowChange;
import dev.vonk.syntax.RowChange.Action;
import dev.vonk.syntax.RowChange.Match;
import dev.vonk.syntax.SqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The result of [Dataset#mergeInto].
public final class MergeIntoWriter {
    private final Session session;
    private final Relation source;
    private final String table;
    private final Expr condition;
    private final List<RowChange.Clause> clauses = new ArrayList<>();
    private boolean evolvesSchema;

    MergeIntoWriter(Session session, Relation source, String table, Column condition) {
        this.session = session;
        this.source = source;
        this.table = table;
        this.condition = condition.expr();
    }

    public WhenMatched whenMatched() {
        return new WhenMatched(null);
    }

    public WhenMatched whenMatched(Column when) {
        return new WhenMatched(when);
    }

    public WhenNotMatched whenNotMatched() {
        return new WhenNotMatched(null);
    }

    public WhenNotMatched whenNotMatched(Column when) {
        return new WhenNotMatched(when);
    }

    public WhenNotMatchedBySource whenNotMatchedBySource() {
        return new WhenNotMatchedBySource(Match.NOT_MATCHED_BY_SOURCE, null);
    }

    public WhenNotMatchedBySource whenNotMatchedBySource(Column when) {
        return new WhenNotMatchedBySource(Match.NOT_MATCHED_BY_SOURCE, when);
    }

    public MergeIntoWriter withSchemaEvolution() {
        evolvesSchema = true;
        return this;
    }

    public void merge() {
        var _ = session.run(
                RowChange.Merge.into(table, source, condition, List.copyOf(clauses), evolvesSchema), new Job());
    }

    private MergeIntoWriter add(Match match, @Nullable Column when, Action action, Map<String, Column> values) {
        List<RowChange.Assignment> assignments = new ArrayList<>();
        values.forEach(
                (name, value) -> assignments.add(new RowChange.Assignment(SqlParser.expression(name), value.expr())));
        clauses.add(new RowChange.Clause(match, when == null ? null : when.expr(), action, assignments));
        return this;
    }

    /// What can be done to a row of the table.
    public sealed class WhenNotMatchedBySource {
        final Match match;
        final @Nullable Column when;

        private WhenNotMatchedBySource(Match match, @Nullable Column when) {
            this.match = match;
            this.when = when;
        }

        public MergeIntoWriter update(Map<String, Column> values) {
            return add(match, when, Action.UPDATE, values);
        }

        public MergeIntoWriter delete() {
            return add(match, when, Action.DELETE, Map.of());
        }
    }

    public final class WhenMatched extends WhenNotMatchedBySource {
        private WhenMatched(@Nullable Column when) {
            super(Match.MATCHED, when);
        }

        public MergeIntoWriter updateAll() {
            return add(match, when, Action.UPDATE_ALL, Map.of());
        }
    }

    public final class WhenNotMatched {
        private final @Nullable Column when;

        private WhenNotMatched(@Nullable Column when) {
            this.when = when;
        }

        public MergeIntoWriter insert(Map<String, Column> values) {
            return add(Match.NOT_MATCHED_BY_TARGET, when, Action.INSERT, values);
        }

        public MergeIntoWriter insertAll() {
            return add(Match.NOT_MATCHED_BY_TARGET, when, Action.INSERT_ALL, Map.of());
        }
    }
}
