package dev.vonk.data.vector;

import dev.vonk.data.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Copies rows into a batch that owns its memory.
public final class BatchBuilder {
    private final List<DataType> types;
    private final List<VectorBuilder> columns;
    private int size;

    public BatchBuilder(List<DataType> types, int capacity) {
        this.types = types;
        columns = types.stream().map(type -> VectorBuilder.of(type, capacity)).toList();
    }

    public void append(Batch batch) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(batch.column(i));
        }
        size += batch.size();
    }

    /// Appends the rows `rows[from..from + count)` of `batch`.
    public void append(Batch batch, int[] rows, int from, int count) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(batch.column(i), rows, from, count);
        }
        size += count;
    }

    /// Appends one row of boxed [dev.vonk.data.Values].
    public void appendRow(List<? extends @Nullable Object> values) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).appendValue(values.get(i));
        }
        size++;
    }

    /// Starts again in the same arrays, which spoils what was built before.
    public void clear() {
        columns.forEach(VectorBuilder::clear);
        size = 0;
    }

    public List<DataType> types() {
        return types;
    }

    public int size() {
        return size;
    }

    /// The memory held, spare room included.
    public long bytes() {
        long total = 0;
        for (VectorBuilder column : columns) {
            total += column.bytes();
        }
        return total;
    }

    /// The rows so far. Later appends do not change the result.
    public Batch build() {
        return new Batch(columns.stream().<Vector>map(VectorBuilder::build).toList(), size);
    }
}
