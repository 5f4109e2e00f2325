package dev.vonk.engine.adaptive;

import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.Replanner.FinishedSide;
import dev.vonk.plan.profile.Decision;
import java.util.Optional;

/// A join with an empty side may have no rows whatever its other side holds, which then need not run. The stage above
/// is then empty in turn.
public final class PruneEmptyStages {
    private PruneEmptyStages() {}

    public static Optional<Decision> decide(HashJoin join, boolean ofBuildSide, FinishedSide side) {
        boolean otherSideCounts =
                ofBuildSide ? join.keepsUnmatchedProbeRows() : HashJoin.keepsUnmatched(join.kind(), join.buildsLeft());
        return side.rows() > 0 || otherSideCounts
                ? Optional.empty()
                : Optional.of(new Decision(
                        side.read().shuffle(),
                        "PruneEmptyStages",
                        "no rows, so the " + join.strategy().operatorName() + " above does not run"));
    }
}
