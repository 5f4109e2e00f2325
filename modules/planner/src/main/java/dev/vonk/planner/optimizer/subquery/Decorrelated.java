package dev.vonk.planner.optimizer.subquery;

import dev.vonk.data.type.MapType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.Mode;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.planner.algebra.Projections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
        Decorrelated pulled = Optimization.PULL_UP_CORRELATION.applies()
                ? new PullUpCorrelation(used).pull(query, emptyGroupMayVanish)
                : null;
        if (pulled != null) {
            return pulled;
        }
        Column map = used.stream()
                .filter(column -> column.type() instanceof MapType)
                .findFirst()
                .orElse(null);
        return map == null
                ? new DependentJoin(outer, used).decorrelate(query, emptyGroupMayVanish)
                : byEntries(map, query, outer, emptyGroupMayVanish);
    }

    /// Maps cannot be compared, so the subquery is run for each distinct array of the entries of `map`.
    private static Decorrelated byEntries(
            Column map, LogicalPlan query, LogicalPlan outer, boolean emptyGroupMayVanish) {
        Expression entries = Functions.bind("map_entries", List.of(map), Mode.NEUTRAL);
        Column held = Column.fresh(map.name(), entries);
        Map<Column, Expression> rebuilt = Map.of(map, Functions.bind("map_from_entries", List.of(held), Mode.NEUTRAL));
        Decorrelated result = of(
                Plans.transformUp(
                        query, node -> Plans.mapExpressions(node, each -> Expressions.substitute(each, rebuilt))),
                Projections.extend(outer, List.of(new LogicalPlan.Assignment(held, entries))),
                emptyGroupMayVanish);
        return new Decorrelated(
                result.plan,
                Expressions.mapAll(result.conditions, each -> Expressions.substitute(each, Map.of(held, entries))));
    }

    static Set<Column> outerColumns(LogicalPlan query, LogicalPlan outer) {
        Set<Column> used = Plans.outerColumns(query);
        if (!used.isEmpty()) {
            used.retainAll(new HashSet<>(outer.output()));
        }
        return used;
    }
}
