package dev.vonk.functions.loop;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.Selection;

/// State that can rule out rows a whole vector at a time, so that the row method sees only the others. It is the first
/// state of a strict test that cannot fail, and may rule out rows only if all arguments but the first are constants.
public interface Screen {
    /// The rows for which the test may be true.
    Selection candidates(BytesVector strings, Scratch scratch);
}
