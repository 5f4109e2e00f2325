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
        reserve(1);
        starts[used] = text.start() + from;
        lengths[used++] = to - from;
    }

    /// Adds the parts between the bytes for which `separators` has all ones. Where those stand cannot be foreseen,
    /// so the loop has no branch for them.
    public void addBetween(Text text, byte[] separators) {
        reserve(text.length() + 2);
        int[] places = starts;
        int end = text.start() + text.length();
        int next = used + 1;
        places[used] = text.start();
        for (int at = text.start(); at < end; at++) {
            places[next] = at + 1;
            next -= separators[data[at] & 0xFF];
        }
        places[next] = end + 1;
        for (int part = used; part < next; part++) {
            lengths[part] = places[part + 1] - 1 - places[part];
        }
        used = next;
    }

    private void reserve(int more) {
        if (more > Math.min(starts.length, lengths.length) - used) {
            starts = grown(starts, more);
            lengths = grown(lengths, more);
        }
    }

    /// What was added since the last call is the array of `row`. Each row must be ended, in order.
    public void endRow(int row) {
        firsts[row] = row == 0 ? 0 : firsts[row - 1] + sizes[row - 1];
        sizes[row] = used - firsts[row];
    }

    public ListVector build() {
        return new ListVector(new BytesVector(data, starts, lengths, null, used), firsts, sizes, null, count);
    }

    private int[] grown(int[] values, int more) {
        int[] larger = scratch.ints(Math.addExact(used, Math.max(used, 2 * more)));
        System.arraycopy(values, 0, larger, 0, used);
        return larger;
    }
}
