package dev.vonk.plan.function;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Vector;
import java.util.List;

/// The running state of one aggregate function for many groups, numbered from 0. The state can be written as vectors
/// and merged back from them, and that one form serves partial results, shuffles and spills.
///
/// Vectors and `groups` passed in are valid only during the call. DISTINCT and FILTER are applied before rows get
/// here.
public interface Accumulator {
    /// The types of the vectors that [#state] returns and [#merge] takes.
    List<DataType> stateTypes();

    /// Makes the groups below `count` usable; new ones have seen no rows. Called before each `add` or `merge`.
    void grow(int count);

    /// Adds row `i` of the arguments to the group `groups[i]`, for `rows` rows.
    void add(int[] groups, int rows, List<Vector> arguments, Scratch scratch);

    /// Adds all rows to group 0: the path of an aggregation with no keys.
    void addAll(int rows, List<Vector> arguments, Scratch scratch);

    /// Merges row `i` of `state` into the group `groups[i]`, as if its rows came after those seen so far.
    void merge(int[] groups, int rows, List<Vector> state, Scratch scratch);

    /// The state of the groups `from..from + count`, valid until the next call that changes this accumulator.
    List<Vector> state(int from, int count, Scratch scratch);

    /// The results of the groups `from..from + count`, valid until the next call that changes this accumulator.
    Vector result(int from, int count, Scratch scratch);

    /// Forgets all groups, and keeps its arrays for the next ones.
    void clear();

    /// The memory held.
    long bytes();

    /// Whether it keeps every value, so that holding a partial state for longer saves nothing.
    default boolean keepsAllValues() {
        return false;
    }
}
