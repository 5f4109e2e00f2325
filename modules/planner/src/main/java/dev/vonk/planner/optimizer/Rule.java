package dev.vonk.planner.optimizer;

import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.Plans;

/// One named rewrite of a whole plan. The result has the same rows and the same output columns in the same order.
///
/// Every rule keeps three promises. An expression that can fail sees no row that it would not see in Spark. A
/// volatile expression is neither copied nor given other rows. Rows stay in order wherever Spark keeps them so.
public interface Rule {
    LogicalPlan apply(LogicalPlan plan);

    /// A rule that looks at one node at a time, after that node's inputs.
    interface Local extends Rule {
        /// Returns `node` itself where the rule does not apply.
        LogicalPlan rewrite(LogicalPlan node);

        @Override
        default LogicalPlan apply(LogicalPlan plan) {
            return Plans.transformUp(plan, this::rewrite);
        }
    }
}
