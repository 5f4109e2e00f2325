package dev.vonk.planner.algebra;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Looks through projections, and adds to them.
public final class Projections {
    /// Writing a column's definition in its place stops at this many nodes, or a stack of projections that each
    /// use a column twice would double the expression at each level.
    private static final int LARGEST_INLINED = 200;

    private Projections() {}

    /// The definition of each column that `project` does not simply pass on.
    public static Map<Column, Expression> definitions(Project project) {
        Map<Column, Expression> definitions = new HashMap<>();
        for (Assignment assignment : project.assignments()) {
            if (!assignment.isIdentity()) {
                definitions.put(assignment.column(), assignment.value());
            }
        }
        return definitions;
    }

    /// `expression` with each column replaced by its definition, or null if that would make it too large.
    public static @Nullable Expression inline(Expression expression, Map<Column, Expression> definitions) {
        if (expression instanceof Column column) {
            return definitions.getOrDefault(column, column);
        }
        Expression inlined = Expressions.substitute(expression, definitions);
        return inlined == expression || size(inlined) - size(expression) <= LARGEST_INLINED ? inlined : null;
    }

    /// Whether `project` computes nothing and renames nothing.
    public static boolean onlySelects(Project project) {
        return project.assignments().stream().allMatch(Assignment::isIdentity);
    }

    /// Whether `project` computes nothing.
    public static boolean onlyRenames(Project project) {
        return project.assignments().stream().allMatch(each -> each.value() instanceof Column);
    }

    /// `plan` with exactly `columns` as its output.
    public static LogicalPlan select(LogicalPlan plan, List<Column> columns) {
        return plan.output().equals(columns) ? plan : Project.of(plan, columns);
    }

    /// `plan` with more columns after its own.
    public static LogicalPlan extend(LogicalPlan plan, List<Assignment> added) {
        return added.isEmpty() ? plan : passing(Project.of(plan, plan.output()), added);
    }

    /// `project` with those of `added` that it does not assign yet.
    public static Project passing(Project project, List<Assignment> added) {
        Set<Column> assigned = new HashSet<>(project.output());
        List<Assignment> all = new ArrayList<>(project.assignments());
        added.stream().filter(each -> assigned.add(each.column())).forEach(all::add);
        return new Project(project.input(), List.copyOf(all));
    }

    /// A column that holds `value`: itself if it is one, or else a new one, whose assignment goes into `computed`.
    public static Column asColumn(Expression value, List<Assignment> computed) {
        if (value instanceof Column column) {
            return column;
        }
        Column column = Column.fresh("key", value);
        computed.add(new Assignment(column, value));
        return column;
    }

    public static int size(Expression expression) {
        int size = 1;
        for (Expression child : Expressions.children(expression)) {
            size += size(child);
        }
        return size;
    }
}
