package dev.vonk.planner.optimizer.join;

import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Aggregate;
import dev.vonk.plan.logical.LogicalPlan.Scan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.statistics.Estimator;

/// What a tree of joins costs, in units of one probe of a hash table.
///
/// @param settled the work of building hash tables, which is done whatever happens above
/// @param streamed the work on the rows that flow up the probe side. A runtime filter from a join above drops rows
///     at the scan, and so spares its share of this.
record JoinCost(double settled, double streamed) {
    private static final double SCAN = 0.25;
    private static final double BUILD = 4;
    /// For each word of a build row, which is copied into the table and gathered from it again.
    private static final double COPY = 0.5;
    /// What is left of the work on a row that a runtime filter rejects.
    private static final double REJECT = 0.02;

    private static final double EMIT = 0.5;

    /// The cost of a relation whose own plan is already chosen.
    static JoinCost of(LogicalPlan plan, Estimator estimator) {
        double work = plan instanceof Scan ? SCAN * estimator.rows(plan) : 0;
        for (LogicalPlan input : Plans.inputs(plan)) {
            work += of(input, estimator).total() + (plan instanceof Aggregate ? BUILD * estimator.rows(input) : 0);
        }
        return new JoinCost(0, work);
    }

    /// @param passing the share of the probe rows that the join's runtime filter lets through
    static JoinCost ofHashJoin(JoinTree probe, JoinTree build, double passing, double rows) {
        double share = passing + REJECT * (1 - passing);
        return new JoinCost(settle(probe, build), share * (probe.cost().streamed + probe.rows()) + EMIT * rows);
    }

    static JoinCost ofNestedLoop(JoinTree probe, JoinTree build, double rows) {
        return new JoinCost(settle(probe, build), probe.cost().streamed + probe.rows() * build.rows() + EMIT * rows);
    }

    double total() {
        return settled + streamed;
    }

    private static double settle(JoinTree probe, JoinTree build) {
        return probe.cost().settled + build.cost().total() + (BUILD + COPY * build.width()) * build.rows();
    }
}
