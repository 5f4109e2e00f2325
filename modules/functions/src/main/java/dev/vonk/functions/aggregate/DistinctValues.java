package dev.vonk.functions.aggregate;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.Selection;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.kernel.Ordering;
import dev.vonk.plan.expression.Expression;
import java.util.List;

/// The distinct values of each group: one hash table over the pairs of group and value.
final class DistinctValues {
    private static final int FIRST_SLOTS = 64;

    private final GroupedValues kept;
    private final Ordering ordering;
    private final Evaluator hasher;
    /// The pair's hash in the upper half and its position plus one in the lower, or 0.
    private long[] slots = new long[FIRST_SLOTS];
    private int size;

    DistinctValues(DataType type) {
        kept = new GroupedValues(type);
        ordering = Ordering.of(type);
        hasher = Evaluator.of(HyperLogLog.hash(new Expression.Input(0, type, true)), 0);
    }

    /// The pairs that were met, numbered in that order.
    GroupedValues kept() {
        return kept;
    }

    int size() {
        return size;
    }

    /// The number of each row's pair, which is added if it is new.
    int[] numbersOf(int[] groups, FlatVector values, Scratch scratch) {
        int rows = values.size();
        int[] numbers = scratch.ints(rows);
        if (rows == 0) {
            return numbers;
        }
        long[] hashes =
                Groups.longs(hasher.evaluate(new Batch(List.of(values), rows), Selection.all(rows), scratch), scratch);
        makeRoom(rows);
        FlatVector stored = kept.stored();
        int before = size;
        int[] newRows = scratch.ints(rows);
        int mask = slots.length - 1;
        for (int row = 0; row < rows; row++) {
            int hash = (int) ((hashes[row] + groups[row]) * 0x9E3779B97F4A7C15L >>> 32);
            int slot = hash & mask;
            for (; slots[slot] != 0; slot = (slot + 1) & mask) {
                int number = (int) slots[slot] - 1;
                if ((int) (slots[slot] >>> 32) == hash
                        && (number < before
                                ? kept.owner(number) == groups[row]
                                        && ordering.compare(values, row, stored, number) == 0
                                : groups[newRows[number - before]] == groups[row]
                                        && ordering.compare(values, row, values, newRows[number - before]) == 0)) {
                    break;
                }
            }
            if (slots[slot] == 0) {
                newRows[size - before] = row;
                slots[slot] = (long) hash << 32 | ++size;
            }
            numbers[row] = (int) slots[slot] - 1;
        }
        kept.append(Gather.ints(groups, newRows, size - before, scratch), values.take(newRows, size - before, scratch));
        return numbers;
    }

    private void makeRoom(int more) {
        int needed = Math.multiplyExact(2, size + more);
        if (needed <= slots.length) {
            return;
        }
        long[] old = slots;
        slots = new long[Math.multiplyExact(2, Integer.highestOneBit(needed))];
        int mask = slots.length - 1;
        for (long entry : old) {
            if (entry != 0) {
                int slot = (int) (entry >>> 32) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = entry;
            }
        }
    }

    void clear() {
        kept.clear();
        slots = new long[FIRST_SLOTS];
        size = 0;
    }

    long bytes() {
        return kept.bytes() + 8L * slots.length;
    }
}
