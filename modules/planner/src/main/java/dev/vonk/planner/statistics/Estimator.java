package dev.vonk.planner.statistics;

import dev.vonk.plan.logical.LogicalPlan;

/// Estimates the sizes of plans from their tables' statistics, and remembers each answer. One serves one query.
public final class Estimator {
    public double rows(LogicalPlan plan) {
        throw new UnsupportedOperationException();
    }
}
