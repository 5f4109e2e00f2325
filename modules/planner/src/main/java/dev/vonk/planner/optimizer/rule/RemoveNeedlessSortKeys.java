package dev.vonk.planner.optimizer.rule;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.SortKey;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Sort;
import dev.vonk.planner.algebra.PlanProperties;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// A sort key only orders the rows that tie on the keys before it. It has none to order if it is one of them, or if
/// they are unique.
public final class RemoveNeedlessSortKeys implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Sort(var input, var keys, boolean global))
                || keys.size() < 2
                || PlanProperties.isVolatile(node)) {
            return node;
        }
        List<SortKey> kept = new ArrayList<>();
        Set<Column> decided = new HashSet<>();
        for (SortKey key : keys) {
            if (!decided.isEmpty() && PlanProperties.isUnique(input, decided)) {
                break;
            }
            if (!(key.value() instanceof Column column) || decided.add(column)) {
                kept.add(key);
            }
        }
        return kept.size() == keys.size() ? node : new Sort(input, List.copyOf(kept), global);
    }
}
