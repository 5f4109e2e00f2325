package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;

/// One column of a batch. A vector does not know its type (the plan does), and its arrays may be longer than its size.
///
/// Nobody writes to a vector once it is made. Its arrays are usually [Scratch] memory or a reader's buffers, so
/// whoever needs the rows after the batch has passed copies them, with a [VectorBuilder].
public sealed interface Vector permits FlatVector, ConstantVector, DictionaryVector {
    int size();

    boolean isNull(int row);

    /// The rows `rows[0..count)`, in that order and with repeats. A constant or a dictionary stays one.
    Vector take(int[] rows, int count, Scratch scratch);

    default Vector take(Selection rows, Scratch scratch) {
        return rows.isAll(size()) ? this : take(rows.rows(), rows.count(), scratch);
    }

    /// The same values with one entry for each row.
    FlatVector flatten(Scratch scratch);

    /// The rows `from..from + count`.
    default Vector slice(int from, int count, Scratch scratch) {
        return take(Gather.run(from, count, scratch), count, scratch);
    }

    /// About how much memory the rows take.
    long bytes();
}
