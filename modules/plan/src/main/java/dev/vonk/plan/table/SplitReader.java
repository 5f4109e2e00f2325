package dev.vonk.plan.table;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;

/// A cursor over a split that decodes only what is asked for. The scan asks for the filters' columns first and for the
/// others only where rows survive, so a reader should neither read nor decompress anything before it is asked.
public interface SplitReader extends AutoCloseable {
    /// Moves to the next run of rows and returns its length: at most the batch size, and 0 at the end.
    int next();

    /// The index in its file of the current run's first row. The run's other rows follow it with no gaps.
    default long firstRow() {
        throw VonkException.unsupported("row indexes of this format");
    }

    /// The selected rows of the current run, and no others, for one of the table's fields. A field is asked for at
    /// most once in a run, and never for no rows. The vector is valid until [#next].
    Vector column(int field, Selection rows, Scratch scratch);

    @Override
    void close();
}
