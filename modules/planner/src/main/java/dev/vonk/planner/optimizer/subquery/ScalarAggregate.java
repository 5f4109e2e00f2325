package dev.vonk.planner.optimizer.subquery;

import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.When;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Projections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A scalar subquery that is an aggregation with no keys, under nothing but projections and filters.
///
/// @param value the subquery's result in terms of the measures. It is computed after the join, where an outer row that
///     has no group can be given the measures of no rows.
record ScalarAggregate(Aggregate aggregate, Expression value) {
    static @Nullable ScalarAggregate of(LogicalPlan query) {
        return of(query, query.output().getFirst());
    }

    private static @Nullable ScalarAggregate of(LogicalPlan plan, Expression value) {
        if (plan instanceof Aggregate aggregate) {
            return aggregate.keys().isEmpty() ? new ScalarAggregate(aggregate, value) : null;
        }
        if (PlanProperties.isVolatile(plan)) {
            return null;
        }
        return switch (plan) {
            case Project project -> {
                Expression inlined = Projections.inline(value, Projections.definitions(project));
                yield inlined == null ? null : of(project.input(), inlined);
            }
            case Filter(var input, var condition) ->
                of(input, new Case(List.of(new When(condition, value)), new Literal(value.type(), null)));
            case Limit(var input, long offset, long count) when offset == 0 && count > 0 -> of(input, value);
            case Sort sort -> of(sort.input(), value);
            default -> null;
        };
    }
}
