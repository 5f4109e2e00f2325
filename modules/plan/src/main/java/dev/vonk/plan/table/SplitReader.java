package dev.vonk.plan.table;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import org.jspecify.annotations.Nullable;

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

    /// Which of the selected rows (numbered from 0, as in [#column]) pass `filter`. Null if the reader has no
    /// quicker way to tell than decoding them. This does not count as asking for the field.
    default @Nullable Selection select(int field, IntegerFilter filter, Selection rows, Scratch scratch) {
        return null;
    }

    @Override
    void close();
}
