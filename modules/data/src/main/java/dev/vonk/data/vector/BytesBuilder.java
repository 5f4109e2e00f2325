package dev.vonk.data.vector;

import dev.vonk.data.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Builds strings or binary values, packed one after another in the order of their rows.
public final class BytesBuilder extends VectorBuilder {
    private static final int MOST_EXPECTED_BYTES = 8 << 20;
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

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
        int first = count == 0 ? 0 : sourceStarts[rows[from]];
        long total = 0;
        int gaps = 0;
        for (int i = 0; i < count; i++) {
            int length = sourceLengths[rows[from + i]];
            gaps |= sourceStarts[rows[from + i]] - first - (int) total;
            starts[size + i] = used + (int) total;
            lengths[size + i] = length;
            total += length;
        }
        if (total > data.length - used) {
            reserveBytes(Math.max(total, expectedBytes(total, count)));
        }
        if (gaps == 0) {
            copy(strings.data(), first, (int) total, used);
        } else {
            for (int i = 0; i < count; i++) {
                copy(strings.data(), sourceStarts[rows[from + i]], lengths[size + i], starts[size + i]);
            }
        }
        used += (int) total;
    }

    /// What the rest of the rows that there is room for will need, if they are like these.
    private long expectedBytes(long total, int count) {
        int rowsLeft = capacity - size;
        return rowsLeft == count ? total : Math.min(MOST_EXPECTED_BYTES, (total + total / 16) * rowsLeft / count);
    }

    /// A short value moves as two words, whatever follows it, which is far cheaper than a call.
    private void copy(byte[] source, int start, int length, int target) {
        if (length <= 16 && start <= source.length - 16 && target <= data.length - 16) {
            WORD.set(data, target, (long) WORD.get(source, start));
            WORD.set(data, target + 8, (long) WORD.get(source, start + 8));
        } else {
            System.arraycopy(source, start, data, target, length);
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
        return 8L * capacity + data.length;
    }

    @Override
    public BytesVector build() {
        return new BytesVector(data, starts, lengths, nulls(), size);
    }
}
