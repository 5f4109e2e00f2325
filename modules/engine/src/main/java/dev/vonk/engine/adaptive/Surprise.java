package dev.vonk.engine.adaptive;

import dev.vonk.plan.physical.PhysicalPlan;
import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.Scan;
import dev.vonk.plan.physical.PhysicalPlans;
import dev.vonk.plan.physical.Replanner.Expectation;
import dev.vonk.plan.physical.Replanner.FinishedSide;
import java.util.Optional;
import java.util.OptionalLong;

/// Why a finished side of a join calls for a new plan. Planning takes time, so a side that is small, or near its
/// estimate, calls for none.
///
/// @param reorder whether the order of the joins is in doubt, and not only this one's strategy
public record Surprise(String reason, boolean reorder) {
    /// An estimate that is wrong by less seldom changes which plan is best.
    private static final int FAR = 8;

    public static Optional<Surprise> of(
            HashJoin join, boolean ofBuildSide, Expectation expected, FinishedSide side, TaskSizes sizes) {
        boolean broadcast = join.strategy().isBroadcast();
        long rows = side.rows();
        boolean larger = rows >= sizes.largeRows() && rows >= FAR * expected.rows();
        boolean smaller = expected.rows() >= sizes.largeRows()
                && FAR * rows <= expected.rows()
                && !hasRuntimeFilters(ofBuildSide ? join.build() : join.probe());
        if (larger || smaller) {
            return Optional.of(
                    new Surprise(rows + " rows, where " + Math.round(expected.rows()) + " were expected", true));
        }
        if (broadcast && !side.shareable()) {
            return Optional.of(new Surprise("a table of " + side.bytes() + " bytes would not fit in memory", false));
        }
        OptionalLong limit = expected.broadcastLimit();
        if (limit.isPresent() && broadcast == (side.bytes() > limit.getAsLong())) {
            return Optional.of(
                    new Surprise(side.bytes() + " bytes, and up to " + limit.getAsLong() + " may be broadcast", false));
        }
        return Optional.empty();
    }

    /// Those drop rows that the estimate rightly counts.
    private static boolean hasRuntimeFilters(PhysicalPlan side) {
        return PhysicalPlans.nodes(side).stream()
                .anyMatch(node ->
                        node instanceof Scan scan && !scan.runtimeFilters().isEmpty());
    }
}
