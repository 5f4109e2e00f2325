package dev.vonk.cluster.sql;

import dev.vonk.cluster.block.Layout;
import dev.vonk.exec.shuffle.Shuffle;
import java.util.Set;

/// A broadcast join's table, which each executor builds from the build side's blocks when it first needs it.
///
/// @param id never used again by this driver
record Table(long id, Layout rows, Shuffle.Size size) {
    /// The tables that the driver still wanted when it had numbered those below `end`.
    record Wanted(Set<Long> ids, long end) {}
}
