package dev.vonk.data.vector;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Rows, column by column. A batch may have rows and no columns.
public record Batch(List<Vector> columns, int size) {
    public Vector column(int position) {
        return columns.get(position);
    }

    public Batch take(int[] rows, int count, Scratch scratch) {
        List<Vector> taken = new ArrayList<>(columns.size());
        Picker picker = new Picker(rows, count, scratch);
        for (Vector column : columns) {
            taken.add(picker.of(column));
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
        Picker picker = null;
        List<Vector> sliced = new ArrayList<>(columns.size());
        for (Vector column : columns) {
            if (column instanceof DictionaryVector) {
                picker = picker == null ? new Picker(Gather.run(from, count, scratch), count, scratch) : picker;
                sliced.add(picker.of(column));
            } else {
                sliced.add(column.slice(from, count, scratch));
            }
        }
        return new Batch(sliced, count);
    }

    /// The same rows in flat vectors of their own, which stay valid for good.
    public Batch copy(List<DataType> types) {
        BatchBuilder builder = new BatchBuilder(types, size);
        builder.append(this);
        return builder.build();
    }

    /// One row, boxed: see [Values].
    public List<@Nullable Object> row(List<DataType> types, int row) {
        List<@Nullable Object> values = new ArrayList<>(types.size());
        types.forEach(type -> values.add(Values.get(type, columns.get(values.size()), row)));
        return values;
    }

    /// Whether the two lists hold the same values, batch for batch.
    public static boolean sameRows(List<DataType> types, List<Batch> left, List<Batch> right) {
        boolean same = left.size() == right.size();
        for (int i = 0; same && i < left.size(); i++) {
            Batch one = left.get(i);
            Batch other = right.get(i);
            same = one.size == other.size;
            for (int row = 0; same && one != other && row < one.size; row++) {
                same = one.row(types, row).equals(other.row(types, row));
            }
        }
        return same;
    }

    public long bytes() {
        long total = 0;
        for (Vector column : columns) {
            total += column.bytes();
        }
        return total;
    }
}
