package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import java.util.ArrayList;
import java.util.List;

/// Takes the same rows of several vectors. Dictionary vectors that share their ids, as the columns of a join's build
/// side do, have them gathered once and go on sharing them.
public final class Picker {
    private final int[] rows;
    private final int count;
    private final Scratch scratch;
    /// Each array of ids that was met, followed by what was taken from it.
    private final List<int[]> gathered = new ArrayList<>();

    public Picker(int[] rows, int count, Scratch scratch) {
        this.rows = rows;
        this.count = count;
        this.scratch = scratch;
    }

    public Vector of(Vector vector) {
        if (!(vector instanceof DictionaryVector encoded)) {
            return vector.take(rows, count, scratch);
        }
        for (int i = 0; i < gathered.size(); i += 2) {
            if (gathered.get(i) == encoded.ids()) {
                return new DictionaryVector(encoded.dictionary(), gathered.get(i + 1), count);
            }
        }
        DictionaryVector taken = encoded.take(rows, count, scratch);
        gathered.add(encoded.ids());
        gathered.add(taken.ids());
        return taken;
    }
}
