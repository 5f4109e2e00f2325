package dev.vonk.exec.window;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.exec.key.KeyEquality;
import dev.vonk.exec.key.Keys;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds where some columns change in a stream of batches.
public final class Changes {
    private final List<Integer> positions;
    private final List<DataType> types;
    private @Nullable List<FlatVector> lastKeys;

    public Changes(List<Integer> positions, List<DataType> rowTypes) {
        this.positions = positions;
        types = Keys.pick(rowTypes, positions);
    }

    /// The rows that differ from the one before them. The very first row does.
    public Selection in(Batch batch, Scratch scratch) {
        Batch columns = new Batch(Keys.pick(batch.columns(), positions), batch.size());
        List<FlatVector> keys = Keys.normalize(types, columns.columns(), scratch);
        int[] rows = scratch.ints(batch.size());
        rows[0] = 0;
        int count = lastKeys != null && KeyEquality.rowsEqual(keys, 0, lastKeys, 0) ? 0 : 1;
        for (int row = 1; row < batch.size(); row++) {
            rows[count] = row;
            count += KeyEquality.rowsEqual(keys, row, keys, row - 1) ? 0 : 1;
        }
        Batch last = columns.slice(batch.size() - 1, 1, scratch).copy(types);
        lastKeys = Keys.normalize(types, last.columns(), new Scratch());
        return new Selection(rows, count);
    }
}
