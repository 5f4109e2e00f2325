package dev.vonk.planner.optimizer.join;

import dev.vonk.planner.statistics.Estimate;
import org.jspecify.annotations.Nullable;

/// One way to join a set of a [JoinGraph]'s relations. A single relation has no sides.
///
/// @param width about how many words a row has, join keys aside
record JoinTree(
        long relations,
        @Nullable JoinTree left,
        @Nullable JoinTree right,
        Estimate estimate,
        double width,
        JoinCost cost) {
    double rows() {
        return estimate.rows();
    }
}
