package dev.vonk.formats.parquet.read;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.formats.buffer.LittleEndian;
import dev.vonk.formats.parquet.Damage;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Conversions to decimals.
final class Decimals {
    private Decimals() {}

    /// From what `unscaled` gives for a decimal of the stored precision and scale. Null if digits could be lost.
    static @Nullable Conversion widen(Conversion unscaled, int precision, int scale, DecimalType wanted) {
        int shift = wanted.scale() - scale;
        if (shift < 0 || wanted.precision() - precision < shift) {
            return null;
        }
        BigInteger factor = BigInteger.TEN.pow(shift);
        if (wanted.layout() == Layout.LONG) {
            long small = factor.longValueExact();
            Conversion narrow = unscaled.then((values, _) -> {
                Damage.check(values instanceof LongVector, "a decimal has more digits than its type");
                return values;
            });
            return shift == 0 ? narrow : narrow.then(Conversion.each(value -> Math.multiplyExact(value, small)));
        }
        return shift == 0 ? unscaled : unscaled.then((values, scratch) -> multiply(values, factor, scratch));
    }

    /// From big-endian two's complement.
    static FlatVector fromBytes(FlatVector values, Scratch scratch) {
        BytesVector stored = (BytesVector) values;
        byte[] data = stored.data();
        long[] high = scratch.longs(stored.size());
        long[] low = scratch.longs(stored.size());
        for (int i = 0; i < stored.size(); i++) {
            int start = stored.starts()[i];
            int length = stored.lengths()[i];
            // Some writers pad past sixteen bytes, which leaves only sign bytes in front.
            for (; length > 2 * Long.BYTES; start++, length--) {
                Damage.check(data[start] == data[start + 1] >> 7, "a decimal has more than 38 digits");
            }
            if (length <= Long.BYTES) {
                low[i] = signed(data, start, length);
                high[i] = low[i] >> 63;
            } else {
                high[i] = signed(data, start, length - Long.BYTES);
                low[i] = signed(data, start + length - Long.BYTES, Long.BYTES);
            }
        }
        return new Int128Vector(high, low, null, stored.size()).narrowIfFits();
    }

    static FlatVector fromUnsigned(FlatVector values, Scratch scratch) {
        long[] high = scratch.longs(values.size());
        Arrays.fill(high, 0, values.size(), 0);
        return new Int128Vector(high, ((LongVector) values).values(), null, values.size()).narrowIfFits();
    }

    private static long signed(byte[] data, int start, int length) {
        if (length > 0 && start <= data.length - Long.BYTES) {
            return Long.reverseBytes(LittleEndian.getLong(data, start)) >> Long.SIZE - Byte.SIZE * length;
        }
        return length == 0 ? 0 : new BigInteger(data, start, length).longValue();
    }

    /// The wanted precision has room for every product, so the lower 128 bits are the whole of it.
    private static FlatVector multiply(FlatVector values, BigInteger factor, Scratch scratch) {
        Int128Vector wide = Int128Vector.widen(values, scratch);
        long factorHigh = factor.shiftRight(Long.SIZE).longValue();
        long factorLow = factor.longValue();
        for (int i = 0; i < wide.size(); i++) {
            long low = wide.low()[i];
            wide.high()[i] = Math.unsignedMultiplyHigh(low, factorLow) + low * factorHigh + wide.high()[i] * factorLow;
            wide.low()[i] = low * factorLow;
        }
        return wide.narrowIfFits();
    }
}
