package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Makes one projection of two, by writing the lower one's definitions into the upper one. No work is repeated: a
/// definition that computes something must be used at most once, and not inside a lambda.
public final class MergeProjects implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Project upper)) {
            return node;
        }
        Project result = upper.input() instanceof Project lower ? merge(upper, lower) : upper;
        return Projections.onlySelects(result)
                        && result.output().equals(result.input().output())
                ? result.input()
                : result;
    }

    private static Project merge(Project upper, Project lower) {
        Map<Column, Expression> definitions = Projections.definitions(lower);
        Set<Column> used = new HashSet<>();
        for (Assignment assignment : upper.assignments()) {
            if (repeatsWork(assignment.value(), false, definitions, used)) {
                return upper;
            }
        }
        List<Assignment> merged = new ArrayList<>();
        for (Assignment assignment : upper.assignments()) {
            Expression value = Projections.inline(assignment.value(), definitions);
            // Inside another expression, a volatile one might be skipped for some rows.
            if (value == null
                    || (!(assignment.value() instanceof Column) && readsVolatile(assignment.value(), definitions))) {
                return upper;
            }
            merged.add(value == assignment.value() ? assignment : new Assignment(assignment.column(), value));
        }
        return new Project(lower.input(), List.copyOf(merged));
    }

    private static boolean readsVolatile(Expression expression, Map<Column, Expression> definitions) {
        return Expressions.contains(
                expression,
                node -> node instanceof Column column
                        && Expressions.isVolatile(definitions.getOrDefault(column, column)));
    }

    private static boolean repeatsWork(
            Expression expression, boolean inLambda, Map<Column, Expression> definitions, Set<Column> used) {
        if (expression instanceof Column column) {
            Expression definition = definitions.getOrDefault(column, column);
            boolean free = definition instanceof Column || definition instanceof Literal;
            return !free && (inLambda || !used.add(column));
        }
        for (Expression child : Expressions.children(expression)) {
            if (repeatsWork(child, inLambda || expression instanceof Lambda, definitions, used)) {
                return true;
            }
        }
        return false;
    }
}
