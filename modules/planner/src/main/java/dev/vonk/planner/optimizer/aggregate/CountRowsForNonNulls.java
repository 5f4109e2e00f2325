package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.optimizer.Rule;
import java.util.List;

/// `count(a)` is `count(*)` if `a` is never null, and then `a` need not be read.
public final class CountRowsForNonNulls implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Aggregate(var input, var keys, var measures))) {
            return node;
        }
        List<Measure> rewritten = Expressions.mapAll(measures, measure -> {
            AggregateCall call = measure.call();
            boolean countsRows = call.function().equals("count")
                    && !call.distinct()
                    && !call.arguments().isEmpty()
                    && call.arguments().stream().allMatch(each -> !each.nullable() && Predicates.isHarmless(each));
            return countsRows ? new Measure(measure.column(), call.withArguments(List.of())) : measure;
        });
        return rewritten == measures ? node : new Aggregate(input, keys, rewritten);
    }
}
