package dev.vonk.planner.optimizer.rule;

import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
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
        return switch (call.function()) {
            case "count", "min", "max" -> true;
            // Without ANSI, a part that overflows is null, and the outer sum would skip it.
            case "sum" -> call.mode().ansi() || !(call.type() instanceof DecimalType);
            default -> false;
        };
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
        List<Measure> inner = new ArrayList<>();
        List<Measure> outer = new ArrayList<>();
        List<Assignment> results = new ArrayList<>(
                aggregate.keys().stream().map(Assignment::identity).toList());
        for (Measure measure : aggregate.measures()) {
            Column column = measure.column();
            AggregateCall call = measure.call();
            if (call.distinct()) {
                outer.add(new Measure(
                        column,
                        call.with(false, null)
                                .mapExpressions(each ->
                                        each instanceof Literal ? each : Objects.requireNonNull(arguments.get(each)))));
                results.add(Assignment.identity(column));
                continue;
            }
            boolean isCount = call.function().equals("count");
            Column part = Column.fresh(column.name(), column);
            AggregateCall combine = Aggregates.bind(isCount ? "sum" : call.function(), List.of(part), call.mode());
            Column whole = Column.fresh(column.name(), combine.type(), true);
            inner.add(new Measure(part, call));
            outer.add(new Measure(whole, combine));
            results.add(new Assignment(
                    column,
                    isCount
                            ? new Expression.Coalesce(List.of(whole, new Literal(SimpleType.LONG, 0L)))
                            : Functions.cast(whole, column.type(), call.mode())));
        }
        LogicalPlan distinct = new Aggregate(
                Projections.extend(aggregate.input(), computed), List.copyOf(innerKeys), List.copyOf(inner));
        LogicalPlan combined = new Aggregate(distinct, aggregate.keys(), List.copyOf(outer));
        return inner.isEmpty() ? combined : new Project(combined, List.copyOf(results));
    }
}
