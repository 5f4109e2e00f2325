package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import dev.vonk.planner.statistics.Estimator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Computes one-row aggregations over the same tables, such as a query's scalar subqueries, in one pass. Their inputs
/// are fused, and each measure gets a FILTER that picks the rows of its own input.
public record MergeScalarAggregates(Estimator estimator) implements Rule.Local {
    /// Filters on two sides of a join, once weakened, can let through far more pairs than either query had.
    private static final double MOST_GROWTH = 3;
    /// DISTINCT with a FILTER runs in one task.
    private static final double MOST_ROWS_FOR_DISTINCT = 1_000_000;

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Join join)
                || !keepsEveryPair(join)
                || !PlanProperties.isScalar(join.right())
                || PlanProperties.containsVolatile(join.right())) {
            return node;
        }
        LogicalPlan merged = absorb(join.left(), join.right());
        return merged == null
                ? node
                : Projections.select(Predicates.filter(merged, Expressions.conjuncts(join.condition())), join.output());
    }

    /// Whether the join is a product with a filter on it, given that its right side has one row.
    private static boolean keepsEveryPair(Join join) {
        return join.kind() == JoinKind.INNER
                || (join.kind() == JoinKind.SINGLE && join.condition().equals(Literal.TRUE));
    }

    /// `plan` with the columns of `scalar` on each row, if it has an aggregation that can compute them.
    private @Nullable LogicalPlan absorb(LogicalPlan plan, LogicalPlan scalar) {
        if (scalar instanceof Project project) {
            LogicalPlan below = absorb(plan, project.input());
            return below == null ? null : Projections.extend(below, project.assignments());
        }
        return switch (plan) {
            case Aggregate aggregate when aggregate.keys().isEmpty() -> merge(aggregate, (Aggregate) scalar);
            case Project project -> {
                LogicalPlan below = absorb(project.input(), scalar);
                yield below == null
                        ? null
                        : Projections.passing(
                                new Project(below, project.assignments()),
                                scalar.output().stream()
                                        .map(Assignment::identity)
                                        .toList());
            }
            case Filter filter -> {
                LogicalPlan below = absorb(filter.input(), scalar);
                yield below == null ? null : new Filter(below, filter.condition());
            }
            case Join join
            when keepsEveryPair(join) -> {
                LogicalPlan right = PlanProperties.isScalar(join.right()) ? absorb(join.right(), scalar) : null;
                LogicalPlan left = right == null ? absorb(join.left(), scalar) : join.left();
                yield left == null ? null : join.with(left, right == null ? join.right() : right, join.condition());
            }
            default -> null;
        };
    }

    private @Nullable LogicalPlan merge(Aggregate first, Aggregate second) {
        Fusion fusion = PlanProperties.containsVolatile(first) ? null : Fusion.of(first.input(), second.input());
        if (fusion == null) {
            return null;
        }
        List<Measure> measures = new ArrayList<>();
        first.measures().forEach(measure -> measures.add(through(fusion.first(), measure)));
        second.measures().forEach(measure -> measures.add(through(fusion.second(), measure)));
        double rows = estimator.rows(fusion.plan());
        boolean pays = rows <= MOST_GROWTH * (estimator.rows(first.input()) + estimator.rows(second.input()))
                && measures.stream()
                        .map(Measure::call)
                        .noneMatch(call -> call.orderSensitive() || (call.distinct() && rows > MOST_ROWS_FOR_DISTINCT));
        return pays ? new Aggregate(fusion.plan(), List.of(), List.copyOf(measures)) : null;
    }

    private static Measure through(Fusion.View view, Measure measure) {
        AggregateCall call = measure.call().mapExpressions(view::translate);
        List<Expression> own = call.filter() == null ? List.of() : Expressions.conjuncts(call.filter());
        List<Expression> terms = new ArrayList<>(view.conditions());
        terms.removeIf(term -> isImplied(term, own) && own.stream().allMatch(Predicates::isHarmless));
        terms.addAll(own);
        return new Measure(
                measure.column(), call.with(call.distinct(), terms.isEmpty() ? null : Expressions.and(terms)));
    }

    /// After an earlier merge, the input's filter is the OR of what its measures ask.
    private static boolean isImplied(Expression term, List<Expression> known) {
        return known.contains(term)
                || (term instanceof Expression.Or or
                        && or.terms().stream().anyMatch(branch -> known.containsAll(Expressions.conjuncts(branch))));
    }
}
