package dev.vonk.data.vector;

import dev.vonk.data.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Builds strings or binary values, packed one after another in the order of their rows.
public final class BytesBuilder extends VectorBuilder {
    private static final int SHORT = 32;
    private static final int MOST_EXPECTED_BYTES = 8 << 20;

    private byte[] data = new byte[0];
    private int used;
    private int[] starts;
    private int[] lengths;
    /// Where the values that are being appended start in their source.
    private int[] origins = new int[0];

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
        int[] ownStarts = starts;
        int[] ownLengths = lengths;
        int at = size;
        if (origins.length < count) {
            origins = new int[count];
        }
        int[] sources = origins;
        long end = used;
        int widths = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[from + i];
            int length = sourceLengths[row];
            sources[i] = sourceStarts[row];
            ownStarts[at + i] = (int) end;
            ownLengths[at + i] = length;
            end += length;
            widths |= length;
        }
        long total = end - used;
        if (total > data.length - used) {
            reserveBytes(Math.max(total, expectedBytes(total, count)));
        }
        if (total > 0 && areAdjacent(count)) {
            System.arraycopy(strings.data(), sources[0], data, used, (int) total);
        } else if (total > 0) {
            copyEach(strings.data(), count, widths);
        }
        used += (int) total;
    }

    private boolean areAdjacent(int count) {
        int shift = origins[0] - used;
        int i = 1;
        while (i < count && origins[i] - starts[size + i] == shift) {
            i++;
        }
        return i == count;
    }

    /// A short value moves as whole words, whatever follows it, which is far cheaper than a call.
    ///
    /// @param widths no value is longer
    private void copyEach(byte[] source, int count, int widths) {
        byte[] own = data;
        int[] sources = origins;
        int[] targets = starts;
        int[] ownLengths = lengths;
        int at = size;
        for (int i = 0; i < count; i++) {
            int start = sources[i];
            int target = targets[at + i];
            if (ownLengths[at + i] > SHORT || start > source.length - SHORT || target > own.length - SHORT) {
                System.arraycopy(source, start, own, target, ownLengths[at + i]);
                continue;
            }
            ByteWords.set(own, target, ByteWords.get(source, start));
            if (widths > 8) {
                ByteWords.set(own, target + 8, ByteWords.get(source, start + 8));
            }
            if (widths > 16) {
                ByteWords.set(own, target + 16, ByteWords.get(source, start + 16));
                ByteWords.set(own, target + 24, ByteWords.get(source, start + 24));
            }
        }
    }

    /// What the rest of the rows that there is room for will need, if they are like these.
    private long expectedBytes(long total, int count) {
        int rowsLeft = capacity - size;
        return rowsLeft == count ? total : Math.min(MOST_EXPECTED_BYTES, (total + total / 16) * rowsLeft / count);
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
    public void clear() {
        super.clear();
        used = 0;
    }

    @Override
    void resize() {
        starts = Arrays.copyOf(starts, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    @Override
    public long bytes() {
        return 8L * capacity + 4L * origins.length + data.length;
    }

    @Override
    public BytesVector build() {
        return new BytesVector(data, starts, lengths, nulls(), size);
    }
}
