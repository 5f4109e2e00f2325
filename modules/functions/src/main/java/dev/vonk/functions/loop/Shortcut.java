package dev.vonk.functions.loop;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A quicker way to the results of a strict function of numbers, which holds for most batches. The row method does
/// the others.
public interface Shortcut {
    /// The result for each row, whether its arguments are null or not. Null if it does not hold for these.
    long @Nullable [] apply(List<Vector> arguments, int count, Scratch scratch);

    /// The first state of a row method may be this.
    interface Source {
        @Nullable
        Shortcut shortcut(Site site);
    }
}
