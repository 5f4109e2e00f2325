package dev.vonk.data.vector;

import dev.vonk.data.memory.Scratch;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/// Unscaled decimals in two's complement. A wide decimal column may arrive as this or as a [LongVector], batch by
/// batch.
public record Int128Vector(long[] high, long[] low, long @Nullable [] nulls, int size) implements FlatVector {
    /// Either form of a decimal vector, in the wide one.
    public static Int128Vector widen(FlatVector decimals, Scratch scratch) {
        if (!(decimals instanceof LongVector(long[] low, long[] nulls, int size))) {
            return (Int128Vector) decimals;
        }
        long[] high = scratch.longs(size);
        for (int i = 0; i < size; i++) {
            high[i] = low[i] >> 63;
        }
        return new Int128Vector(high, low, nulls, size);
    }

    /// A [LongVector] if every entry fits one, or else this.
    public FlatVector narrowIfFits() {
        long overflow = 0;
        for (int i = 0; i < size; i++) {
            overflow |= high[i] ^ low[i] >> 63;
        }
        return overflow == 0 ? new LongVector(low, nulls, size) : this;
    }

    public BigInteger get(int row) {
        return new BigInteger(
                ByteBuffer.allocate(16).putLong(high[row]).putLong(low[row]).array());
    }

    @Override
    public Int128Vector withNulls(long @Nullable [] nulls) {
        return new Int128Vector(high, low, nulls, size);
    }

    @Override
    public Int128Vector take(int[] rows, int count, Scratch scratch) {
        return new Int128Vector(
                Gather.longs(high, rows, count, scratch),
                Gather.longs(low, rows, count, scratch),
                Bitmaps.take(nulls, rows, count, scratch),
                count);
    }

    @Override
    public long bytes() {
        return 16L * size;
    }
}
