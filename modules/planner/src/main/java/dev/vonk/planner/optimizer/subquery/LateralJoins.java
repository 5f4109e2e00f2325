package dev.vonk.planner.optimizer.subquery;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Expand;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Generate;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns a join whose right side uses the left side's columns into one whose sides are independent.
final class LateralJoins {
    private LateralJoins() {}

    /// The result has the join's columns, and perhaps others.
    static LogicalPlan decorrelate(Join join) {
        LogicalPlan computed = join.kind() == JoinKind.INNER || join.condition().equals(Literal.TRUE)
                ? onLeftRows(join.kind() == JoinKind.LEFT ? padded(join.right()) : join.right(), join)
                : null;
        if (computed != null) {
            return Predicates.filter(computed, Expressions.conjuncts(join.condition()));
        }
        Decorrelated right = Decorrelated.of(join.right(), join.left(), false);
        List<Expression> condition = new ArrayList<>(right.conditions());
        condition.addAll(Expressions.conjuncts(join.condition()));
        return join.with(join.left(), right.plan(), Expressions.and(condition));
    }

    /// Under a LEFT join, a lone generator whose columns are at most renamed does the padding itself as an outer
    /// one.
    private static LogicalPlan padded(LogicalPlan right) {
        if (right instanceof Generate(Scan one, var rows, var numbered, var _, var columns)
                && one.table().equals(MemoryTable.ONE_ROW)) {
            return new Generate(
                    one,
                    rows,
                    numbered,
                    true,
                    columns.stream().map(Column::asNullable).toList());
        }
        if (right instanceof Project(var input, var assignments)
                && assignments.stream()
                        .allMatch(each -> each.value() instanceof Column column
                                && input.output().contains(column))) {
            LogicalPlan below = padded(input);
            return below == input
                    ? right
                    : new Project(
                            below,
                            assignments.stream()
                                    .map(each -> new Assignment(
                                            each.column().asNullable(), ((Column) each.value()).asNullable()))
                                    .toList());
        }
        return right;
    }

    /// A right side that reads no table needs no join: its steps can work on the left rows themselves. Null for
    /// any other.
    private static @Nullable LogicalPlan onLeftRows(LogicalPlan right, Join join) {
        if (right instanceof Scan scan && scan.table().equals(MemoryTable.ONE_ROW)) {
            return join.left();
        }
        boolean rowByRow = right instanceof Project
                || right instanceof Expand
                || (right instanceof Generate generate && (generate.outer() || join.kind() == JoinKind.INNER))
                || (right instanceof Filter && join.kind() == JoinKind.INNER);
        LogicalPlan input = rowByRow ? onLeftRows(Plans.inputs(right).getFirst(), join) : null;
        if (input == null) {
            return null;
        }
        LogicalPlan moved = Plans.mapInputs(right, _ -> input);
        return moved instanceof Project project
                ? Projections.passing(
                        project,
                        join.left().output().stream().map(Assignment::identity).toList())
                : moved;
    }
}
