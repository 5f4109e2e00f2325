package dev.vonk.planner.analyzer;

import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.Relation;
import java.util.List;

/// WHERE, and a DataFrame's `filter`.
final class Filters {
    private Filters() {}

    static Resolved filter(Relation.Filter filter, Context context) {
        Relation.Aggregate groups = Syntax.asAggregate(filter.input());
        if (groups != null && Syntax.aggregates(filter.condition())) {
            return QueryBlock.aggregate(groups, filter.condition(), List.of(), context);
        }
        Resolved input = context.resolve(filter.input());
        return where(input, filter.condition(), Namespace.withDropped(context, input), context);
    }

    static Resolved where(Resolved input, Expr condition, Namespace namespace, Context context) {
        Expression resolved = ExpressionResolver.of(context, namespace, Clause.WHERE)
                .condition(condition, "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN");
        return input.then(namespace.restore(new Filter(namespace.plan(input), resolved), input.scope()));
    }
}
