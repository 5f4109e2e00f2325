package dev.vonk.formats.parquet.write;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Vector;

/// A column from which any rows can be taken in any order.
interface RowSource {
    Vector take(int[] rows, int count, Scratch scratch);

    default Vector slice(int from, int count, Scratch scratch) {
        int[] rows = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
        return take(rows, count, scratch);
    }
}
