package dev.vonk.plan.function;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Vector;

/// An accumulator that keeps a group's values but has a small result, which it can also find by reading them in order.
/// One group may then be larger than memory. Its state is one or more lists of one length, the first with the values.
public interface OrderStatistic extends Accumulator {
    /// The result of one group. `sorted` has a flat column for the elements of each of the state's lists,
    /// ascending by the first, and may be read more than once.
    Vector resultOfSorted(Iterable<Batch> sorted, Scratch scratch);
}
