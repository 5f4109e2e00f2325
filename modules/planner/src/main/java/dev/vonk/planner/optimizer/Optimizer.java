package dev.vonk.planner.optimizer;

import dev.vonk.data.Settings;
import dev.vonk.plan.logical.LogicalPlan;

/// Rewrites a logical plan into a cheaper one with the same output columns, in the same order, and with no subquery
/// left.
public final class Optimizer {
    private Optimizer() {}

    public static LogicalPlan optimize(LogicalPlan plan, Settings settings) {
        throw new UnsupportedOperationException();
    }
}
