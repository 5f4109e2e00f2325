package dev.vonk.planner.optimizer.aggregate;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.optimizer.Rule;
import java.util.Set;

/// Rows that are unique on the keys are their own groups.
public final class RemoveRedundantDistinct implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return node instanceof Aggregate(var input, var keys, var measures)
                        && measures.isEmpty()
                        && !keys.isEmpty()
                        && keys.stream().map(Column::type).allMatch(Predicates::equalMeansIdentical)
                        && PlanProperties.isUnique(input, Set.copyOf(keys))
                ? Project.of(input, keys)
                : node;
    }
}
