package dev.vonk.data.vector;

import dev.vonk.data.CalendarInterval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Builds wide decimals, and stays one `long` wide until a value needs two.
public final class Int128Builder extends VectorBuilder {
    private long[] low;
    private long @Nullable [] high;

    public Int128Builder(int capacity) {
        super(capacity);
        low = new long[capacity];
    }

    @Override
    public void append(Vector vector) {
        if (high == null && vector instanceof LongVector(long[] source, long[] nulls, int count)) {
            makeRoom(count);
            System.arraycopy(source, 0, low, size, count);
            endCopy(nulls, count);
        } else {
            super.append(vector);
        }
    }

    @Override
    void appendEntries(FlatVector source, int[] rows, int from, int count) {
        if (source instanceof Int128Vector wide) {
            for (int i = 0; i < count; i++) {
                set(size + i, wide.high()[rows[from + i]], wide.low()[rows[from + i]]);
            }
            return;
        }
        long[] narrow = ((LongVector) source).values();
        long[] target = low;
        int at = size;
        for (int i = 0; i < count; i++) {
            target[at + i] = narrow[rows[from + i]];
        }
        for (int i = at; high != null && i < at + count; i++) {
            high[i] = target[i] >> 63;
        }
    }

    @Override
    void setEntry(@Nullable Object value) {
        if (value instanceof CalendarInterval(int months, int days, long microseconds)) {
            set(size, CalendarInterval.highWord(months, days), microseconds);
            return;
        }
        BigInteger unscaled = value == null ? BigInteger.ZERO : ((BigDecimal) value).unscaledValue();
        set(size, unscaled.shiftRight(64).longValue(), unscaled.longValue());
    }

    private void set(int row, long upper, long lower) {
        low[row] = lower;
        if (high == null && upper != lower >> 63) {
            high = new long[capacity];
            for (int i = 0; i < row; i++) {
                high[i] = low[i] >> 63;
            }
        }
        if (high != null) {
            high[row] = upper;
        }
    }

    @Override
    void resize() {
        low = Arrays.copyOf(low, capacity);
        high = high == null ? null : Arrays.copyOf(high, capacity);
    }

    @Override
    public long bytes() {
        return (high == null ? 8L : 16L) * capacity;
    }

    @Override
    public FlatVector build() {
        return high == null ? new LongVector(low, nulls(), size) : new Int128Vector(high, low, nulls(), size);
    }
}
