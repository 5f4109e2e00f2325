package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Limit;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/// Replaces what can have no rows with an empty table, and removes the joins and union branches that it decides.
public final class PropagateEmptyRelations implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return switch (node) {
            case Filter filter when neverHolds(filter.condition()) -> empty(node);
            case Limit limit when limit.count() == 0 -> empty(node);
            case Aggregate aggregate when aggregate.keys().isEmpty() -> node;
            case Join join -> rewrite(join);
            case Union(var inputs, var output)
            when inputs.stream().anyMatch(PropagateEmptyRelations::isEmpty)
                    && Optimization.REMOVE_EMPTY_BRANCHES.applies() -> {
                List<LogicalPlan> kept =
                        inputs.stream().filter(input -> !isEmpty(input)).toList();
                yield switch (kept.size()) {
                    case 0 -> empty(node);
                    case 1 -> renamed(kept.getFirst(), output);
                    default -> new Union(kept, output);
                };
            }
            case Filter _, Project _, Aggregate _, Sort _, Limit _ ->
                isEmpty(Plans.inputs(node).getFirst()) ? empty(node) : node;
            // The rest have a number of partitions, which can be observed with no rows.
            default -> node;
        };
    }

    private static LogicalPlan rewrite(Join join) {
        boolean noLeft = isEmpty(join.left());
        boolean noRight = isEmpty(join.right());
        if ((!noLeft && !noRight && !neverHolds(join.condition())) || !Optimization.REMOVE_EMPTY_JOIN_SIDES.applies()) {
            return join;
        }
        boolean leftRemains = !noLeft
                && switch (join.kind()) {
                    case INNER, SEMI, RIGHT -> false;
                    case LEFT, FULL, ANTI, MARK, SINGLE -> true;
                };
        boolean rightRemains = !noRight && join.kind().padsLeft();
        if (leftRemains == rightRemains) {
            return leftRemains ? join : empty(join);
        }
        LogicalPlan side = leftRemains ? join.left() : join.right();
        Set<Column> present = new HashSet<>(side.output());
        List<Assignment> assignments = new ArrayList<>();
        for (Column column : join.output()) {
            Expression missing = column.equals(join.mark()) ? Literal.FALSE : new Literal(column.type(), null);
            assignments.add(new Assignment(column, present.contains(column) ? column : missing));
        }
        return new Project(side, List.copyOf(assignments));
    }

    private static boolean neverHolds(Expression condition) {
        return Expressions.conjuncts(condition).stream().anyMatch(Predicates::isNeverTrue);
    }

    private static boolean isEmpty(LogicalPlan plan) {
        return plan instanceof Scan scan && scan.table() instanceof MemoryTable rows && rows.estimatedRows() == 0;
    }

    private static LogicalPlan empty(LogicalPlan like) {
        List<Column> output = like.output();
        return new Scan(
                new MemoryTable(like.schema(), List.of()),
                IntStream.range(0, output.size()).boxed().toList(),
                output);
    }

    private static LogicalPlan renamed(LogicalPlan input, List<Column> names) {
        List<Column> values = input.output();
        return new Project(
                input,
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Assignment(names.get(i), values.get(i)))
                        .toList());
    }
}
