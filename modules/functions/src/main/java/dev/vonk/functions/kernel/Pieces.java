package dev.vonk.functions.kernel;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.row.Text;

/// Builds arrays of strings out of parts of other strings, with no copy of their bytes.
public final class Pieces {
    private final Scratch scratch;
    private final byte[] data;
    private final int count;
    private final int[] firsts;
    private final int[] sizes;
    private int[] starts;
    private int[] lengths;
    private int used;

    /// @param source the strings that the parts are of, one for each row
    public Pieces(Vector source, Scratch scratch) {
        this.scratch = scratch;
        data = ((BytesVector) Vectors.entries(source)).data();
        count = source.size();
        firsts = scratch.ints(count);
        sizes = scratch.ints(count);
        starts = scratch.ints(4 * count);
        lengths = scratch.ints(4 * count);
    }

    public void add(Text text, int from, int to) {
        if (used == starts.length || used == lengths.length) {
            starts = doubled(starts);
            lengths = doubled(lengths);
        }
        starts[used] = text.start() + from;
        lengths[used++] = to - from;
    }

    /// What was added since the last call is the array of `row`. Each row must be ended, in order.
    public void endRow(int row) {
        firsts[row] = row == 0 ? 0 : firsts[row - 1] + sizes[row - 1];
        sizes[row] = used - firsts[row];
    }

    public ListVector build() {
        return new ListVector(new BytesVector(data, starts, lengths, null, used), firsts, sizes, null, count);
    }

    private int[] doubled(int[] values) {
        int[] larger = scratch.ints(Math.multiplyExact(2, used));
        System.arraycopy(values, 0, larger, 0, used);
        return larger;
    }
}
