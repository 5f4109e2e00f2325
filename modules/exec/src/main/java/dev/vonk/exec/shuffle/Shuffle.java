package dev.vonk.exec.shuffle;

import dev.vonk.data.vector.Batch;
import java.util.function.Predicate;

/// The output of one stage: each mapper writes a block for each reducer, and a reader takes a range of both.
public interface Shuffle {
    /// Adds to a mapper's blocks. Rows `starts[r]..starts[r + 1]` of the batch, which owns its memory, are reducer
    /// `r`'s.
    void write(int mapper, Batch rows, int[] starts);

    /// Hands over the rows of the blocks in `range`, mapper by mapper, until `consumer` returns false. The batches
    /// stay valid for good.
    void read(BlockRange range, Predicate<Block> consumer);

    Size size(BlockRange range);

    /// `bytes` is about how much memory the rows take.
    record Size(long rows, long bytes) {}

    /// Rows `from..to` of a batch.
    record Block(Batch batch, int from, int to) {
        public int size() {
            return to - from;
        }
    }
}
