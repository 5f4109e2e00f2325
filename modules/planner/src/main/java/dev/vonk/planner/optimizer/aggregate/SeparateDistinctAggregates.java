package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.functions.aggregate.Aggregates;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.logical.FreshColumns;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.optimizer.Rule;
import dev.vonk.planner.statistics.Estimator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Gives each argument of DISTINCT aggregates a scan and an aggregation of its own, which [SplitDistinctAggregates] can
/// then spread over all cores. Together they would send every row to the one task that has its group.
///
/// All branches find the same groups. Each has nulls for the others' measures, so `max` puts a group's row together.
public record SeparateDistinctAggregates(Estimator estimator) implements Rule.Local {
    private static final double FEWEST_ROWS = 50_000;
    private static final double MOST_GROUPS = 10_000;
    /// A filter that leaves less than this is most of the work, and is better done once.
    private static final double LEAST_SHARE_OF_TABLE = 0.1;

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Aggregate aggregate)) {
            return node;
        }
        Map<List<Expression>, List<Measure>> branches = new LinkedHashMap<>();
        for (Measure measure : aggregate.measures()) {
            List<Expression> arguments =
                    measure.call().distinct() ? measure.call().arguments() : List.of();
            branches.computeIfAbsent(arguments, _ -> new ArrayList<>()).add(measure);
        }
        if (branches.size() < (branches.containsKey(List.of()) ? 3 : 2) || !pays(aggregate)) {
            return node;
        }
        List<Column> parts = new ArrayList<>(aggregate.keys());
        List<Measure> whole = new ArrayList<>();
        for (Measure measure : aggregate.measures()) {
            parts.add(Column.fresh(measure.column().name(), measure.column().type(), true));
            whole.add(new Measure(
                    measure.column(),
                    Aggregates.bind(
                            "max", List.of(parts.getLast()), measure.call().mode())));
        }
        List<LogicalPlan> inputs = branches.values().stream()
                .map(measures -> branch(aggregate, measures))
                .toList();
        return new Aggregate(new Union(inputs, List.copyOf(parts)), aggregate.keys(), List.copyOf(whole));
    }

    private boolean pays(Aggregate aggregate) {
        Scan scan = cheapScan(aggregate.input());
        return scan != null
                && !PlanProperties.containsVolatile(aggregate)
                && aggregate.keys().stream().map(Column::type).allMatch(Predicates::equalMeansIdentical)
                && aggregate.measures().stream().map(Measure::call).allMatch(SeparateDistinctAggregates::canBeApart)
                && estimator.rows(aggregate) <= MOST_GROUPS
                && estimator.rows(aggregate.input())
                        >= Math.max(FEWEST_ROWS, LEAST_SHARE_OF_TABLE * estimator.rows(scan));
    }

    private static boolean canBeApart(AggregateCall call) {
        return !call.orderSensitive() && (call.type().isNumeric() || TwoSteps.canCombine(call));
    }

    /// The scan of a table that is stored by columns, if `plan` only filters it and computes simple things.
    private static @Nullable Scan cheapScan(LogicalPlan plan) {
        return switch (plan) {
            case Scan scan when scan.table().canReadMembers() -> scan;
            case Filter filter when Predicates.isHarmless(filter.condition()) -> cheapScan(filter.input());
            case Project project
            when project.assignments().stream().map(Assignment::value).allMatch(Predicates::isHarmless) ->
                cheapScan(project.input());
            default -> null;
        };
    }

    private static LogicalPlan branch(Aggregate aggregate, List<Measure> own) {
        Aggregate copy = (Aggregate) new FreshColumns().copy(aggregate);
        List<Column> keys = copy.keys();
        List<Measure> measures = new ArrayList<>();
        List<Assignment> output =
                new ArrayList<>(keys.stream().map(Assignment::identity).toList());
        for (int i = 0; i < copy.measures().size(); i++) {
            Column column = copy.measures().get(i).column();
            if (own.contains(aggregate.measures().get(i))) {
                measures.add(copy.measures().get(i));
                output.add(Assignment.identity(column));
            } else {
                output.add(new Assignment(
                        Column.fresh(column.name(), column.type(), true), new Literal(column.type(), null)));
            }
        }
        return new Project(new Aggregate(copy.input(), keys, List.copyOf(measures)), List.copyOf(output));
    }
}
