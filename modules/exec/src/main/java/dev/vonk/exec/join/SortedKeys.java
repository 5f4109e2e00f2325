package dev.vonk.exec.join;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.exec.key.KeyOrder;
import java.util.List;
import java.util.function.IntBinaryOperator;

/// The index of a merge join, whose build rows are sorted: a key's slot is the number of smaller keys. Sorted probe
/// rows find theirs by walking along with them.
///
/// @param firstRows the first build row of each slot
record SortedKeys(KeyOrder order, List<FlatVector> buildKeys, int[] firstRows, int slotCount) implements KeyIndex {
    /// Also sets the slot of each of `rows` in `slots`.
    static SortedKeys of(KeyOrder order, List<FlatVector> keys, Selection rows, int[] slots) {
        IntBinaryOperator comparison = order.between(keys, keys);
        int[] firstRows = new int[rows.count()];
        int count = 0;
        for (int i = 0; i < rows.count(); i++) {
            int row = rows.rows()[i];
            if (count == 0 || comparison.applyAsInt(firstRows[count - 1], row) != 0) {
                firstRows[count++] = row;
            }
            slots[row] = count - 1;
        }
        return new SortedKeys(order, keys, firstRows, count);
    }

    @Override
    public int[] find(List<FlatVector> keys, int size, Scratch scratch) {
        IntBinaryOperator comparison = order.between(buildKeys, keys);
        int[] slots = scratch.ints(size);
        int slot = 0;
        for (int row = 0; row < size; row++) {
            // Keys go backwards only where they are the entries of a dictionary.
            if (slot > 0 && comparison.applyAsInt(firstRows[slot - 1], row) >= 0) {
                slot = 0;
            }
            int sign = -1;
            while (slot < slotCount && (sign = comparison.applyAsInt(firstRows[slot], row)) < 0) {
                slot++;
            }
            slots[row] = sign == 0 ? slot : ABSENT;
        }
        return slots;
    }

    @Override
    public long bytes() {
        return 4L * firstRows.length;
    }
}
