package dev.vonk.functions.document;

import dev.vonk.functions.row.Text;

/// Parses records of one format and one type. It belongs to one thread.
public interface RecordReader {
    enum Outcome {
        WHOLE,
        /// Some part did not suit its type. The rest was kept.
        PARTIAL,
        /// Whatever was set means nothing.
        FAILED,
        /// The text holds no record.
        BLANK
    }

    Outcome read(Text record, Sink out, int row);

    /// Why the last record that was not whole was not.
    String problem();
}
