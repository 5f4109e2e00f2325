package dev.vonk.planner.optimizer.join;

import dev.vonk.plan.logical.JoinHint;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Hinted;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.optimizer.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Moves each hint into the nearest join above it, through nodes with one input, and drops those that reach none. Of
/// two hints on one side, the outer one counts. It runs once subqueries are joins, so that their hints count too.
public final class AttachJoinHints implements Rule {
    @Override
    public LogicalPlan apply(LogicalPlan plan) {
        if (plan instanceof Hinted hinted) {
            return apply(hinted.input());
        }
        LogicalPlan result = Plans.mapInputs(plan, this::apply);
        if (plan instanceof Join before
                && result instanceof Join join
                && join.hint().isEmpty()) {
            JoinHint hint = new JoinHint(hintOf(before.left()), hintOf(before.right()));
            return hint.isEmpty()
                    ? join
                    : new Join(
                            join.kind(),
                            join.left(),
                            join.right(),
                            join.condition(),
                            join.mark(),
                            join.nullAware(),
                            hint);
        }
        return result;
    }

    private static JoinHint.@Nullable Strategy hintOf(LogicalPlan side) {
        if (side instanceof Hinted hinted) {
            return hinted.strategy();
        }
        List<LogicalPlan> inputs = Plans.inputs(side);
        return inputs.size() == 1 ? hintOf(inputs.getFirst()) : null;
    }
}
