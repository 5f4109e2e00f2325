package dev.vonk.data.vector;

import dev.vonk.data.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Builds strings or binary values, packed one after another in the order of their rows.
public final class BytesBuilder extends VectorBuilder {
    private byte[] data = new byte[0];
    private int used;
    private int[] starts;
    private int[] lengths;

    public BytesBuilder(int capacity) {
        super(capacity);
        starts = new int[capacity];
        lengths = new int[capacity];
    }

    public void appendBytes(byte[] source, int start, int length) {
        makeRoom(1);
        reserveBytes(length);
        put(size++, source, start, length);
    }

    /// Makes room for `more` bytes, for a caller that knows how many will come.
    public void reserveBytes(long more) {
        if (more > data.length - used) {
            data = Arrays.copyOf(data, grown(data.length, used + more));
        }
    }

    @Override
    void appendEntries(FlatVector source, int[] rows, int from, int count) {
        BytesVector strings = (BytesVector) source;
        int[] sourceStarts = strings.starts();
        int[] sourceLengths = strings.lengths();
        long total = 0;
        for (int i = from; i < from + count; i++) {
            total += sourceLengths[rows[i]];
        }
        reserveBytes(total);
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            put(size + i, strings.data(), sourceStarts[row], sourceLengths[row]);
        }
    }

    @Override
    void setEntry(@Nullable Object value) {
        byte[] bytes = value == null ? new byte[0] : ((Bytes) value).array();
        reserveBytes(bytes.length);
        put(size, bytes, 0, bytes.length);
    }

    private void put(int row, byte[] source, int start, int length) {
        System.arraycopy(source, start, data, used, length);
        starts[row] = used;
        lengths[row] = length;
        used += length;
    }

    @Override
    void resize() {
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    public long bytes() {
        return 8L * capacity + data.length;
    }

    @Override
    public BytesVector build() {
        return new BytesVector(data, starts, lengths, nulls(), size);
    }
}
