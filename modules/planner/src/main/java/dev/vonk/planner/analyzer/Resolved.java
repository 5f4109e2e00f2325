package dev.vonk.planner.analyzer;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.table.Table;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An analysed relation. The output of `plan` is the visible part of `scope`.
///
/// @param inputs the relations that it was made from, among which a DataFrame's column looks for its DataFrame
/// @param transparent whether a filter or a sort above may use columns of the one input that this relation drops
/// @param successors the columns of the inputs that go on under another id and still count as the same
/// @param planId the id of the DataFrame that this is
record Resolved(
        LogicalPlan plan,
        Scope scope,
        List<Resolved> inputs,
        boolean transparent,
        Map<Column, Column> successors,
        @Nullable Long planId) {
    Resolved(LogicalPlan plan, Scope scope, List<Resolved> inputs) {
        this(plan, scope, inputs, false, Map.of(), null);
    }

    static Resolved leaf(LogicalPlan plan) {
        return new Resolved(plan, Scope.of(plan.output()), List.of());
    }

    static Resolved scan(Table table) {
        return leaf(Scan.of(table));
    }

    /// An operator on this relation that has the same columns.
    Resolved then(LogicalPlan operator) {
        return projected(operator, scope);
    }

    /// An operator that makes each of its rows from one row of this relation.
    Resolved projected(LogicalPlan operator, Scope output) {
        return new Resolved(operator, output, List.of(this), true, Map.of(), null);
    }

    Resolved qualifiedAs(String alias) {
        return qualifiedAs(List.of(alias));
    }

    Resolved qualifiedAs(List<String> qualifier) {
        Scope qualified = scope.withoutHidden().map(each -> new Attribute(each.column(), qualifier, each.identity()));
        return new Resolved(plan, qualified, List.of(this));
    }

    Resolved tagged(long id) {
        return planId == null
                ? new Resolved(plan, scope, inputs, transparent, successors, id)
                : then(plan).tagged(id);
    }
}
