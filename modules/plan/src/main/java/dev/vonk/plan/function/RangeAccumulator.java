package dev.vonk.plan.function;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.LongVector;

/// An accumulator of one argument that can take the overlapping frames of a window with no copy of each.
public interface RangeAccumulator extends Accumulator {
    /// Adds the rows `starts[group]..ends[group]` of `values` to each group below `groups`. Returns false, having
    /// done nothing, if it has no quick way for these values.
    boolean addRanges(int[] starts, int[] ends, int groups, LongVector values, Scratch scratch);
}
