package dev.vonk.plan.physical;

import dev.vonk.plan.physical.PhysicalPlan.HashJoin;
import dev.vonk.plan.physical.PhysicalPlan.ShuffleRead;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.OptionalLong;

/// The planner, as the scheduler sees it while a query runs. It knows joins and their sides by identity.
public interface Replanner {
    /// What the choice of a join rested on, for one of its sides.
    ///
    /// @param broadcastLimit if the side's size in bytes is to decide whether it is broadcast, the most that may
    ///     be
    record Expectation(double rows, OptionalLong broadcastLimit) {}

    /// A side of a join whose stage has run.
    ///
    /// @param shareable false once a table of it has been found too large for memory
    record FinishedSide(ShuffleRead read, long rows, long bytes, boolean shareable) {}

    Expectation expectation(HashJoin join, boolean ofBuildSide);

    /// Plans the joins from `top` down again, with the `finished` ones among their sides as tables of known size.
    /// The result has the same rows and columns, and reads each of those sides once.
    Optional<PhysicalPlan> replan(HashJoin top, IdentityHashMap<PhysicalPlan, FinishedSide> finished, boolean reorder);
}
