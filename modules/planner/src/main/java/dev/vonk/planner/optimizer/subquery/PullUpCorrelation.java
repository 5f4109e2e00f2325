package dev.vonk.planner.optimizer.subquery;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Hinted;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.expression.SimplifyExpressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Decorrelates a subquery whose outer columns appear only in conjuncts that can be lifted to its top: the reverse of
/// pushing filters down. An equality passes an aggregation by becoming one more grouping key, since each outer row
/// then picks exactly the group that it would have aggregated.
final class PullUpCorrelation {
    private final Set<Column> outer;

    PullUpCorrelation(Set<Column> outer) {
        this.outer = outer;
    }

    /// Null if the correlation is of another shape.
    @Nullable
    Decorrelated pull(LogicalPlan plan, boolean emptyGroupMayVanish) {
        if (plan instanceof Join join) {
            return pullFromJoin(join);
        }
        List<LogicalPlan> inputs = Plans.inputs(plan);
        if (inputs.size() != 1) {
            return Collections.disjoint(Plans.outerColumns(plan), outer) ? new Decorrelated(plan, List.of()) : null;
        }
        Decorrelated input = pull(inputs.getFirst(), false);
        if (input == null) {
            return null;
        }
        boolean correlatedHere = isCorrelated(plan);
        if (!correlatedHere && input.conditions().isEmpty()) {
            return new Decorrelated(Plans.mapInputs(plan, _ -> input.plan()), List.of());
        }
        if (plan instanceof Filter filter) {
            List<Expression> lifted = new ArrayList<>(input.conditions());
            List<Expression> local = split(filter.condition(), lifted);
            return lifted.stream().anyMatch(Expressions::isVolatile)
                    ? null
                    : new Decorrelated(Predicates.filter(input.plan(), local), lifted);
        }
        if (correlatedHere) {
            return null;
        }
        return switch (plan) {
            case Project project -> {
                List<Assignment> needed = input.plan().output().stream()
                        .filter(Expressions.columns(Expressions.and(input.conditions()))::contains)
                        .map(Assignment::identity)
                        .toList();
                yield new Decorrelated(
                        Projections.passing(new Project(input.plan(), project.assignments()), needed),
                        input.conditions());
            }
            case Aggregate aggregate
            when emptyGroupMayVanish || !aggregate.keys().isEmpty() -> pullFromAggregate(aggregate, input);
            case Sort _, Repartition _, Coalesce _, Hinted _ ->
                new Decorrelated(Plans.mapInputs(plan, _ -> input.plan()), input.conditions());
            default -> null;
        };
    }

    private @Nullable Decorrelated pullFromAggregate(Aggregate aggregate, Decorrelated input) {
        Set<Column> inner = new HashSet<>(input.plan().output());
        Set<Column> keys = new LinkedHashSet<>(aggregate.keys());
        List<Assignment> computed = new ArrayList<>();
        List<Expression> lifted = new ArrayList<>();
        for (Expression condition : input.conditions()) {
            Predicates.Comparison key = Predicates.joinKey(condition, inner::contains);
            if (key != null) {
                Column column = Projections.asColumn(key.value(), computed);
                keys.add(column);
                lifted.add(Predicates.compare(key.operator(), column, key.other()));
            } else if (Expressions.columns(condition).stream()
                    .filter(inner::contains)
                    .allMatch(aggregate.keys()::contains)) {
                lifted.add(condition);
            } else {
                return null;
            }
        }
        return new Decorrelated(
                new Aggregate(Projections.extend(input.plan(), computed), List.copyOf(keys), aggregate.measures()),
                lifted);
    }

    private @Nullable Decorrelated pullFromJoin(Join join) {
        Decorrelated left = pull(join.left(), false);
        Decorrelated right = pull(join.right(), false);
        if (left == null || right == null) {
            return null;
        }
        boolean inner = join.kind() == JoinKind.INNER;
        boolean leftPasses = !join.kind().padsLeft() || left.conditions().isEmpty();
        boolean rightPasses =
                inner || join.kind() == JoinKind.RIGHT || right.conditions().isEmpty();
        if (!leftPasses || !rightPasses || (isCorrelated(join) && (!inner || PlanProperties.isVolatile(join)))) {
            return null;
        }
        List<Expression> lifted = new ArrayList<>(left.conditions());
        lifted.addAll(right.conditions());
        List<Expression> local = split(join.condition(), lifted);
        return new Decorrelated(join.with(left.plan(), right.plan(), Expressions.and(local)), lifted);
    }

    /// Adds the correlated conjuncts to `lifted`, and returns the others.
    private List<Expression> split(Expression condition, List<Expression> lifted) {
        List<Expression> local = new ArrayList<>();
        // An equality that every branch of an OR repeats can pass an aggregation once it is factored out.
        for (Expression conjunct : Expressions.conjuncts(SimplifyExpressions.simplify(condition))) {
            (isCorrelated(conjunct) ? lifted : local).add(conjunct);
        }
        return local;
    }

    private boolean isCorrelated(LogicalPlan node) {
        return Plans.expressions(node).stream().anyMatch(this::isCorrelated);
    }

    private boolean isCorrelated(Expression expression) {
        return Expressions.contains(expression, node -> node instanceof Column column && outer.contains(column));
    }
}
