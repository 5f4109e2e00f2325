package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Assignment;
import dev.vonk.plan.logical.LogicalPlan.Project;
import dev.vonk.plan.logical.LogicalPlan.Union;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import java.util.List;
import java.util.stream.Stream;

/// UNION ALL is associative, in the order of its rows too.
public final class FlattenUnions implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Union(var inputs, var output))) {
            return node;
        }
        List<LogicalPlan> flat =
                inputs.stream().flatMap(FlattenUnions::branches).toList();
        return flat.size() == inputs.size() ? node : new Union(flat, output);
    }

    /// Random numbers depend on the numbers of the partitions, which start anew in each union.
    private static Stream<LogicalPlan> branches(LogicalPlan input) {
        Project names = input instanceof Project project && Projections.onlyRenames(project) ? project : null;
        if (!((names == null ? input : names.input()) instanceof Union inner)
                || PlanProperties.containsVolatile(inner)) {
            return Stream.of(input);
        }
        return names == null
                        || names.assignments().stream()
                                .map(Assignment::value)
                                .toList()
                                .equals(inner.output())
                ? inner.inputs().stream()
                : Stream.of(input);
    }
}
