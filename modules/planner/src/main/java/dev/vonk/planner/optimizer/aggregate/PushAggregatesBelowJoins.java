package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinHint;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import dev.vonk.planner.statistics.Estimator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Aggregates one side of an inner join by its join and grouping keys before the join, where that leaves far fewer
/// rows to join. Rows that agree on those keys have the same matches and the same groups, so their totals can stand
/// for them.
public record PushAggregatesBelowJoins(Estimator estimator) implements Rule.Local {
    private static final double LEAST_REDUCTION = 32;
    private static final double FEWEST_ROWS = 50_000;

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Aggregate aggregate)
                || !(withoutSelection(aggregate.input()) instanceof Join join)
                || join.kind() != JoinKind.INNER
                || !join.hint().equals(JoinHint.NONE)
                || PlanProperties.isVolatile(join)
                || !aggregate.measures().stream().map(Measure::call).allMatch(PushAggregatesBelowJoins::cannotFail)) {
            return node;
        }
        boolean left = estimator.rows(join.left()) >= estimator.rows(join.right());
        LogicalPlan side = left ? join.left() : join.right();
        double rows = estimator.rows(side);
        Set<Column> own = new HashSet<>(side.output());
        if (rows < FEWEST_ROWS) {
            return node;
        }
        Set<Column> keys = new LinkedHashSet<>(Expressions.columns(join.condition()));
        keys.addAll(aggregate.keys());
        keys.retainAll(own);
        if (keys.isEmpty() || !keys.stream().map(Column::type).allMatch(Predicates::equalMeansIdentical)) {
            return node;
        }
        TwoSteps steps = new TwoSteps(aggregate.keys());
        for (Measure measure : aggregate.measures()) {
            Expression filter = measure.call().filter();
            boolean filtersLate = filter != null
                    && !Expressions.isVolatile(filter)
                    && Expressions.columns(filter).stream()
                            .allMatch(column -> keys.contains(column) || !own.contains(column));
            if (!measure.call().arguments().stream().allMatch(each -> canBeEarly(each, own))
                    || (filter != null && !filtersLate && !canBeEarly(filter, own))) {
                return node;
            }
            steps.addInBoth(measure, filtersLate);
        }
        Aggregate early = new Aggregate(side, List.copyOf(keys), List.copyOf(steps.inner));
        // A join that drops most rows drops them at the scan, which an aggregation between them would not improve on.
        if (estimator.rows(early) * LEAST_REDUCTION > Math.min(rows, estimator.rows(join))) {
            return node;
        }
        LogicalPlan parts = rewrite(early);
        return steps.combine(join.with(left ? parts : join.left(), left ? join.right() : parts, join.condition()));
    }

    private static boolean canBeEarly(Expression operand, Set<Column> own) {
        return Predicates.isHarmless(operand) && own.containsAll(Expressions.columns(operand));
    }

    /// The early step sees rows that have no match, so it must not overflow: a sum needs digits to spare.
    private static boolean cannotFail(AggregateCall call) {
        return TwoSteps.canCombine(call)
                && (!call.function().equals("sum")
                        || switch (call.arguments().getFirst().type()) {
                            case DecimalType decimal -> decimal.precision() <= 28;
                            case DataType other ->
                                other.isNumeric()
                                        && (other != SimpleType.LONG
                                                || !call.mode().ansi()
                                                || isWidened(call.arguments().getFirst()));
                        });
    }

    private static boolean isWidened(Expression value) {
        Expression source = Predicates.argumentOf(Call.CAST, value);
        return source != null && source.type() == SimpleType.INT;
    }

    private static LogicalPlan withoutSelection(LogicalPlan plan) {
        return plan instanceof Project project && Projections.onlySelects(project)
                ? withoutSelection(project.input())
                : plan;
    }
}
