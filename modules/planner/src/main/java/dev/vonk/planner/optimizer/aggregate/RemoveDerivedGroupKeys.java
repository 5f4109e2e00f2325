package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Measure;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.table.MemoryTable;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// A key that is a constant, or a function of other keys, splits no group. It is computed after the aggregation.
public final class RemoveDerivedGroupKeys implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Aggregate(Project project, var keys, var measures)) || keys.size() < 2) {
            return node;
        }
        Map<Column, Expression> definitions = Projections.definitions(project);
        Set<Column> plain = new HashSet<>(keys);
        plain.removeIf(key -> definitions.containsKey(key) || !Predicates.equalMeansIdentical(key.type()));
        List<Column> kept = new ArrayList<>();
        List<Assignment> derived = new ArrayList<>();
        for (Column key : keys) {
            Expression value = definitions.get(key);
            // Grouping makes -0.0 into 0.0, which a later computation would not.
            if (value != null
                    && !plain.isEmpty()
                    && Predicates.equalMeansIdentical(key.type())
                    && !Expressions.isVolatile(value)
                    && plain.containsAll(Expressions.columns(value))
                    && !isRead(key, measures)) {
                derived.add(new Assignment(key, value));
            } else {
                kept.add(key);
            }
        }
        if (derived.isEmpty()) {
            return node;
        }
        Project narrow = new Project(
                project.input(),
                project.assignments().stream()
                        .filter(each -> !derived.contains(each))
                        .toList());
        return Projections.select(
                Projections.extend(new Aggregate(narrow, List.copyOf(kept), measures), derived), node.output());
    }

    private static boolean isRead(Column key, List<Measure> measures) {
        return Expressions.columns(Expressions.and(
                        Plans.expressions(new Aggregate(Scan.of(MemoryTable.ONE_ROW), List.of(), measures))))
                .contains(key);
    }
}
