package dev.vonk.planner.optimizer.subquery;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.Plans;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// A subquery that no longer uses the outer row: its rows for an outer row are those of `plan` that meet `conditions`.
/// `plan` has the subquery's columns, and those that the conditions need.
record Decorrelated(LogicalPlan plan, List<Expression> conditions) {
    /// @param outer the rows that the subquery runs for. Columns of queries further out are left as they are, for
    ///     when their turn comes.
    /// @param emptyGroupMayVanish whether the caller supplies the row of an aggregation with no keys, at the top
    ///     of `query`, for the outer rows that give it no input
    static Decorrelated of(LogicalPlan query, LogicalPlan outer, boolean emptyGroupMayVanish) {
        Set<Column> used = outerColumns(query, outer);
        if (used.isEmpty()) {
            return new Decorrelated(query, List.of());
        }
        Decorrelated pulled = new PullUpCorrelation(used).pull(query, emptyGroupMayVanish);
        return pulled != null ? pulled : new DependentJoin(outer, used).decorrelate(query, emptyGroupMayVanish);
    }

    static Set<Column> outerColumns(LogicalPlan query, LogicalPlan outer) {
        Set<Column> used = Plans.outerColumns(query);
        if (!used.isEmpty()) {
            used.retainAll(new HashSet<>(outer.output()));
        }
        return used;
    }
}
