package dev.vonk.planner.algebra;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Coalesce;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Hinted;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Repartition;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.MemoryTable;
import java.util.HashSet;
import java.util.Set;

/// What can be proved about a plan from its shape. Statistics play no part: they are only estimates.
public final class PlanProperties {
    private PlanProperties() {}

    /// Whether this one node evaluates a volatile expression.
    public static boolean isVolatile(LogicalPlan node) {
        return Plans.expressions(node).stream().anyMatch(Expressions::isVolatile)
                || (node instanceof LogicalPlan.Python python
                        && python.calls().stream()
                                .anyMatch(call -> !call.function().deterministic()));
    }

    public static boolean containsVolatile(LogicalPlan plan) {
        return isVolatile(plan) || Plans.inputs(plan).stream().anyMatch(PlanProperties::containsVolatile);
    }

    /// Whether the plan is an aggregation with no keys, under nothing but projections, and so has exactly one row.
    public static boolean isScalar(LogicalPlan plan) {
        return plan instanceof Project project
                ? isScalar(project.input())
                : plan instanceof Aggregate aggregate && aggregate.keys().isEmpty();
    }

    public static boolean hasAtMostOneRow(LogicalPlan plan) {
        return isUnique(plan, Set.of());
    }

    /// Whether no left row of `join` can have two matches.
    public static boolean matchesAtMostOnce(Join join) {
        Set<Column> left = new HashSet<>(join.left().output());
        Set<Column> keys = new HashSet<>();
        for (Expression conjunct : Expressions.conjuncts(join.condition())) {
            Predicates.Comparison key = Predicates.joinKey(conjunct, left::contains);
            if (key != null && key.other() instanceof Column column && !Expressions.isVolatile(conjunct)) {
                keys.add(column);
            }
        }
        return isUnique(join.right(), keys);
    }

    /// Whether no two rows agree on all of `columns`, where null agrees with null.
    public static boolean isUnique(LogicalPlan plan, Set<Column> columns) {
        return switch (plan) {
            case Scan scan -> scan.table() instanceof MemoryTable rows && rows.estimatedRows() <= 1;
            case Aggregate aggregate -> columns.containsAll(aggregate.keys());
            case Limit limit -> limit.count() <= 1 || isUnique(limit.input(), columns);
            case Filter _, Sort _, Repartition _, Coalesce _, Hinted _ ->
                isUnique(Plans.inputs(plan).getFirst(), columns);
            case Project project -> {
                Set<Column> sources = new HashSet<>();
                for (Assignment assignment : project.assignments()) {
                    if (assignment.value() instanceof Column source && columns.contains(assignment.column())) {
                        sources.add(source);
                    }
                }
                yield isUnique(project.input(), sources);
            }
            case Join join ->
                switch (join.kind()) {
                    case SEMI, ANTI, MARK, SINGLE -> isUnique(join.left(), columns);
                    case INNER, LEFT -> isUnique(join.left(), columns) && matchesAtMostOnce(join);
                    case RIGHT, FULL -> false;
                };
            default -> false;
        };
    }
}
