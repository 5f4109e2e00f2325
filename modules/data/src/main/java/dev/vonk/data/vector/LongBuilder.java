package dev.vonk.data.vector;

import dev.vonk.data.Values;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

public final class LongBuilder extends VectorBuilder {
    private long[] values;

    public LongBuilder(int capacity) {
        super(capacity);
        values = new long[capacity];
    }

    public void appendLong(long value) {
        makeRoom(1);
        values[size++] = value;
    }

    @Override
    public void append(Vector vector) {
        if (vector instanceof LongVector(long[] source, long[] nulls, int count)) {
            makeRoom(count);
            System.arraycopy(source, 0, values, size, count);
            endCopy(nulls, count);
        } else {
            super.append(vector);
        }
    }

    @Override
    void appendEntries(FlatVector source, int[] rows, int from, int count) {
        long[] entries = ((LongVector) source).values();
        long[] target = values;
        int at = size;
        for (int i = 0; i < count; i++) {
            target[at + i] = entries[rows[from + i]];
        }
    }

    @Override
    void setEntry(@Nullable Object value) {
        values[size] = value == null ? 0 : Values.toLong(value);
    }

    @Override
    void resize() {
        values = Arrays.copyOf(values, capacity);
    }

    @Override
    public long bytes() {
        return 8L * capacity;
    }

    @Override
    public LongVector build() {
        return new LongVector(values, nulls(), size);
    }
}
