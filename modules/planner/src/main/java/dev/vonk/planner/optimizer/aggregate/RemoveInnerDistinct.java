package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;

/// An aggregation of minima, maxima and DISTINCT values gives the same however often a row repeats, so nothing below
/// it need remove repeats. This makes a chain of UNIONs one DISTINCT.
public final class RemoveInnerDistinct implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return node instanceof Aggregate aggregate
                        && !PlanProperties.isVolatile(node)
                        && aggregate.measures().stream()
                                .map(Measure::call)
                                .allMatch(RemoveInnerDistinct::ignoresRepeats)
                ? Plans.mapInputs(node, RemoveInnerDistinct::withRepeats)
                : node;
    }

    private static boolean ignoresRepeats(AggregateCall call) {
        return !call.orderSensitive()
                && (call.distinct()
                        || call.function().equals("min")
                        || call.function().equals("max"));
    }

    private static LogicalPlan withRepeats(LogicalPlan plan) {
        return switch (plan) {
            case Aggregate(var input, var keys, var measures)
            when measures.isEmpty()
                    && !keys.isEmpty()
                    && keys.stream().map(Column::type).allMatch(Predicates::equalMeansIdentical) ->
                Project.of(input, keys);
            case Project project
            when Projections.onlyRenames(project) -> Plans.mapInputs(plan, RemoveInnerDistinct::withRepeats);
            case Union _ -> Plans.mapInputs(plan, RemoveInnerDistinct::withRepeats);
            default -> plan;
        };
    }
}
