package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import java.util.ArrayList;
import java.util.List;

/// Rows, column by column. A batch may have rows and no columns.
public record Batch(List<Vector> columns, int size) {
    public Vector column(int position) {
        return columns.get(position);
    }

    public Batch take(int[] rows, int count, Scratch scratch) {
        List<Vector> taken = new ArrayList<>(columns.size());
        for (Vector column : columns) {
            taken.add(column.take(rows, count, scratch));
        }
        return new Batch(taken, count);
    }

    public Batch take(Selection rows, Scratch scratch) {
        return rows.isAll(size) ? this : take(rows.rows(), rows.count(), scratch);
    }

    public Batch slice(int from, int count, Scratch scratch) {
        if (count == size) {
            return this;
        }
        int[] rows = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            rows[i] = from + i;
        }
        return take(rows, count, scratch);
    }

    /// The same rows in flat vectors of their own, which stay valid for good.
    public Batch copy(List<DataType> types) {
        BatchBuilder builder = new BatchBuilder(types, size);
        builder.append(this);
        return builder.build();
    }

    public long bytes() {
        long total = 0;
        for (Vector column : columns) {
            total += column.bytes();
        }
        return total;
    }
}
