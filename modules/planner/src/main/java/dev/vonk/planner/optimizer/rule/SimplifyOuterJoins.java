package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Hinted;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.optimizer.Rule;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/// Stops an outer join from padding a side with nulls when a condition above it would drop every padded row.
public final class SimplifyOuterJoins implements Rule {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        return simplify(plan, Set.of());
    }

    /// Rows in which any of `rejected` is null make no difference to the result.
    private LogicalPlan simplify(LogicalPlan plan, Set<Column> rejected) {
        if (plan instanceof Join join) {
            return simplify(join, rejected);
        }
        Set<Column> passed = rejected.isEmpty() || PlanProperties.isVolatile(plan) ? Set.of() : rejected;
        Set<Column> below = switch (plan) {
            case Filter filter -> plus(passed, rejectedBy(filter.condition()));
            case Sort _, Repartition _, Coalesce _, Hinted _ -> passed;
            case Aggregate aggregate ->
                aggregate.keys().stream().filter(passed::contains).collect(Collectors.toSet());
            case Project project
            when !passed.isEmpty() ->
                project.assignments().stream()
                        .filter(assignment -> passed.contains(assignment.column()))
                        .flatMap(assignment -> nullWith(assignment.value()).stream())
                        .collect(Collectors.toSet());
            default -> Set.of();
        };
        return Plans.mapInputs(plan, input -> simplify(input, below));
    }

    private LogicalPlan simplify(Join join, Set<Column> rejected) {
        boolean padsLeft = join.kind().padsLeft()
                && Collections.disjoint(rejected, join.left().output());
        boolean padsRight = join.kind().padsRight()
                && Collections.disjoint(rejected, join.right().output());
        JoinKind kind = switch (join.kind()) {
            case LEFT, RIGHT, FULL ->
                padsLeft ? (padsRight ? JoinKind.FULL : JoinKind.RIGHT) : (padsRight ? JoinKind.LEFT : JoinKind.INNER);
            case SINGLE -> !padsRight && PlanProperties.matchesAtMostOnce(join) ? JoinKind.INNER : JoinKind.SINGLE;
            default -> join.kind();
        };
        // A row that cannot match is needed only on a side that the join preserves.
        Set<Column> unmatched = rejectedBy(join.condition());
        Set<Column> both = plus(rejected, unmatched);
        Set<Column> left = switch (kind) {
            case INNER, SEMI, RIGHT -> both;
            case LEFT, ANTI, MARK, SINGLE -> rejected;
            case FULL -> Set.of();
        };
        Set<Column> right = switch (kind) {
            case INNER, LEFT -> both;
            case SEMI, ANTI, MARK, SINGLE -> unmatched;
            case RIGHT -> rejected;
            case FULL -> Set.of();
        };
        return join.withKind(kind).with(simplify(join.left(), left), simplify(join.right(), right), join.condition());
    }

    /// The columns of which a null keeps `condition` from being true.
    private static Set<Column> rejectedBy(Expression condition) {
        Set<Column> columns = new HashSet<>();
        switch (condition) {
            case And(var terms) -> terms.forEach(term -> columns.addAll(rejectedBy(term)));
            case Or(var terms) -> {
                columns.addAll(rejectedBy(terms.getFirst()));
                terms.stream().skip(1).forEach(term -> columns.retainAll(rejectedBy(term)));
            }
            case Call call when call.function().equals(Call.IS_NOT_NULL) -> columns.addAll(nullWith(call.argument(0)));
            default -> columns.addAll(nullWith(condition));
        }
        return columns;
    }

    /// The columns of which a null makes `expression` null.
    private static Set<Column> nullWith(Expression expression) {
        return switch (expression) {
            case Column column -> Set.of(column);
            case InList list when !list.items().isEmpty() -> nullWith(list.value());
            case Call call
            when call.traits().strict() -> {
                Set<Column> columns = new HashSet<>();
                call.arguments().forEach(argument -> columns.addAll(nullWith(argument)));
                yield columns;
            }
            default -> Set.of();
        };
    }

    private static Set<Column> plus(Set<Column> first, Set<Column> second) {
        Set<Column> all = new HashSet<>(first);
        all.addAll(second);
        return all;
    }
}
