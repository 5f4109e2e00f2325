package dev.vonk.functions.kernel;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import java.util.List;

/// The code of one call, over whole vectors. It belongs to one thread, so it may keep state.
///
/// Every argument has just the `count` rows that were asked for, at least one, in any encoding.
public interface Kernel {
    /// For a function that changes only the type of its argument.
    Kernel IDENTITY = (arguments, _, _) -> arguments.getFirst();

    Vector apply(List<Vector> arguments, int count, Scratch scratch);

    /// Those of `rows` for which a boolean function is true. Row `i` of the arguments belongs to the i-th of
    /// `rows`.
    default Selection select(List<Vector> arguments, Selection rows, Scratch scratch) {
        return Vectors.whereTrue(apply(arguments, rows.count(), scratch), rows, scratch);
    }
}
