package dev.vonk.functions.document;

import dev.vonk.data.vector.Vector;
import dev.vonk.functions.row.TextWriter;

/// Prints values of one type in one format. It belongs to one thread.
public interface RecordWriter {
    /// Writes a row that is not null.
    void write(Vector values, int row, TextWriter out);
}
