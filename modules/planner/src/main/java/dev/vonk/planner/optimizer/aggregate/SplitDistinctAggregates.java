package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import dev.vonk.planner.statistics.Estimator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/// Computes DISTINCT aggregates that all have the same arguments in two steps: grouping by the keys and those
/// arguments leaves each distinct value once, and plain aggregates do the rest. Other aggregates may stand beside them
/// if their results over parts of a group can be combined: counts, sums, minima and maxima.
///
/// Many small groups are left as they are. Their rows spread evenly over the tasks and hardly reduce, so a second step
/// would only shuffle them twice.
public record SplitDistinctAggregates(Estimator estimator) implements Rule.Local {
    private static final double MANY_GROUPS = 100_000;
    private static final double SMALL_GROUP = 8;

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Aggregate aggregate)) {
            return node;
        }
        List<Expression> shared = aggregate.measures().stream()
                .map(Measure::call)
                .filter(AggregateCall::distinct)
                .map(AggregateCall::arguments)
                .findFirst()
                .orElse(List.of());
        return !shared.isEmpty()
                        && aggregate.measures().stream().allMatch(measure -> canSplit(measure.call(), shared))
                        && !PlanProperties.isVolatile(aggregate)
                        && estimator.rows(aggregate)
                                < Math.max(MANY_GROUPS, estimator.rows(aggregate.input()) / SMALL_GROUP)
                ? split(aggregate, shared)
                : node;
    }

    private static boolean canSplit(AggregateCall call, List<Expression> shared) {
        if (call.distinct()) {
            return call.arguments().equals(shared) && call.filter() == null && !call.orderSensitive();
        }
        return TwoSteps.canCombine(call);
    }

    private static LogicalPlan split(Aggregate aggregate, List<Expression> shared) {
        List<Assignment> computed = new ArrayList<>();
        Set<Column> innerKeys = new LinkedHashSet<>(aggregate.keys());
        Map<Expression, Column> arguments = new HashMap<>();
        for (Expression argument : shared) {
            if (!(argument instanceof Literal)) {
                innerKeys.add(arguments.computeIfAbsent(argument, _ -> Projections.asColumn(argument, computed)));
            }
        }
        if (innerKeys.isEmpty()) {
            return aggregate;
        }
        TwoSteps steps = new TwoSteps(aggregate.keys());
        for (Measure measure : aggregate.measures()) {
            if (measure.call().distinct()) {
                steps.addInOuter(new Measure(
                        measure.column(),
                        measure.call()
                                .with(false, null)
                                .mapExpressions(each ->
                                        each instanceof Literal ? each : Objects.requireNonNull(arguments.get(each)))));
            } else {
                steps.addInBoth(measure);
            }
        }
        return steps.combine(new Aggregate(
                Projections.extend(aggregate.input(), computed), List.copyOf(innerKeys), List.copyOf(steps.inner)));
    }
}
