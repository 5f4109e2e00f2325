package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;

/// Reads one of the table's fields from a row group.
interface ColumnReader extends AutoCloseable {
    /// The rows `first + rows`, of which there is at least one. Each call asks for later rows than the last.
    Vector read(long first, Selection rows, Scratch scratch);

    @Override
    default void close() {}
}
