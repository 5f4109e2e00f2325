package dev.vonk.plan.physical;

import dev.vonk.data.vector.Batch;
import dev.vonk.plan.expression.Expression;
import java.util.List;

/// How an exchange deals rows out to its reducers.
public sealed interface Partitioning {
    default int reducers() {
        return 1;
    }

    default Sizing sizing() {
        return Sizing.EXACT;
    }

    /// What may become of partitions that the user asked for, once their sizes are known.
    enum Sizing {
        /// Nothing: the user gave their number.
        EXACT,
        /// Small neighbours may be joined.
        JOINABLE,
        /// Large ones may also be split.
        BALANCED,
        /// As `BALANCED`, to the size of a file rather than that of a task.
        FILES
    }

    /// All rows go to one task.
    record Single() implements Partitioning {}

    /// All rows go to every task: the build side of a join.
    record Broadcast() implements Partitioning {}

    /// The partitions stay as they are.
    record AsIs() implements Partitioning {}

    /// For a read alone: whatever way the rows were dealt out, they may be read in any parts.
    record Any() implements Partitioning {}

    /// Equal keys meet. The scheduler may give several small reducers to one task.
    record Hash(List<Integer> keys, int reducers) implements Partitioning {}

    /// Partitions that the user asked for: `reducer` computes each row's number.
    record Computed(Expression reducer, int reducers, Sizing sizing) implements Partitioning {}

    /// Partitions of even size that the user asked for.
    record RoundRobin(int reducers, Sizing sizing) implements Partitioning {}

    /// Partitions in the order of `keys`. The scheduler turns this into [Bounded] once it has seen the rows, and
    /// chooses how many there are if `partitions` is 0.
    record Range(List<Ordering> keys, int partitions, Sizing sizing) implements Partitioning {}

    /// Reducer `i` gets the rows after bound `i - 1`, up to and including bound `i`. `bounds` holds the keys
    /// alone.
    record Bounded(List<Ordering> keys, Batch bounds) implements Partitioning {
        @Override
        public int reducers() {
            return bounds.size() + 1;
        }
    }
}
