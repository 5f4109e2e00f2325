package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.When;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.planner.optimizer.Rule;
import java.util.List;
import java.util.Set;

/// Turns `sum(CASE WHEN c THEN x END)` into `sum(x) FILTER (WHERE c)`, for the aggregates that skip nulls. They then
/// see only the rows that count, and no column of mostly nulls is built.
public final class ConditionalsToFilters implements Rule.Local {
    private static final Set<String> SKIPPING_NULLS = Set.of("sum", "count", "min", "max", "avg");

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Aggregate(var input, var keys, var measures))) {
            return node;
        }
        List<Measure> rewritten = Expressions.mapAll(measures, ConditionalsToFilters::rewrite);
        return rewritten == measures ? node : new Aggregate(input, keys, rewritten);
    }

    private static Measure rewrite(Measure measure) {
        AggregateCall call = measure.call();
        if (!SKIPPING_NULLS.contains(call.function())
                || call.distinct()
                || call.filter() != null
                || call.arguments().size() != 1
                || !(call.arguments().getFirst() instanceof Case(List<When> branches, Literal otherwise))
                || branches.size() != 1
                || otherwise.value() != null
                || Expressions.isVolatile(call.arguments().getFirst())) {
            return measure;
        }
        When only = branches.getFirst();
        return new Measure(
                measure.column(), call.mapExpressions(_ -> only.result()).with(false, only.condition()));
    }
}
