package dev.vonk.functions.aggregate;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Divides totals of decimals or intervals by their counts, with halves rounded away from zero.
final class ExactMeans {
    /// Spark works out a decimal mean of up to this many digits in doubles, and now and then that rounds a half
    /// the other way.
    private static final int MOST_DIGITS_IN_DOUBLES = 15;

    /// More than the relative error of the few roundings between a total and its scaled mean.
    private static final double ROUNDING_ERROR = 1e-15;

    private final DataType type;
    private final boolean ansi;
    private final int inputScale;
    private final int scale;
    /// Takes an unscaled value from the input's scale to the result's.
    private final long factor;

    private final boolean inDoubles;
    private final double inputUnit;
    private final double unit;

    ExactMeans(DataType input, DataType type, boolean ansi) {
        this.type = type;
        this.ansi = ansi;
        inputScale = input instanceof DecimalType decimal ? decimal.scale() : 0;
        scale = type instanceof DecimalType decimal ? decimal.scale() : 0;
        factor = Math.powExact(10L, scale - inputScale);
        inDoubles = type instanceof DecimalType decimal && decimal.precision() <= MOST_DIGITS_IN_DOUBLES;
        inputUnit = Math.pow(10, inputScale);
        unit = Math.pow(10, scale);
    }

    FlatVector of(FlatVector totals, long[] counts, Scratch scratch) {
        Int128Vector wide = Int128Vector.widen(totals, scratch);
        int size = totals.size();
        long[] high = scratch.longs(size);
        long[] low = scratch.longs(size);
        long[] outside = null;
        long largest = Long.MAX_VALUE / factor - 1;
        for (int i = 0; i < size; i++) {
            long total = wide.low()[i];
            long count = counts[i];
            boolean narrow = wide.high()[i] == total >> 63 && total != Long.MIN_VALUE;
            if (totals.isNull(i)) {
                low[i] = 0;
            } else if (narrow && inDoubles) {
                low[i] = meanInDoubles(total, count);
            } else if (narrow
                    && count <= largest
                    && (Math.abs(total) <= largest || Math.abs(total) / count <= largest)) {
                low[i] = Long.signum(total) * mean(Math.abs(total), count);
            } else {
                BigDecimal mean = new BigDecimal(wide.get(i), inputScale)
                        .divide(BigDecimal.valueOf(count), scale, RoundingMode.HALF_UP);
                if (fits(mean)) {
                    high[i] = mean.unscaledValue().shiftRight(64).longValue();
                    low[i] = mean.unscaledValue().longValue();
                    continue;
                }
                outside = Groups.withNull(outside, i, size, scratch);
            }
            high[i] = low[i] >> 63;
        }
        return new Int128Vector(high, low, Bitmaps.or(totals.nulls(), outside, size, scratch), size).narrowIfFits();
    }

    /// Scales the whole part and the remainder apart, because the scaled total may not fit a `long`.
    private long mean(long magnitude, long count) {
        long rest = magnitude % count * factor;
        long remainder = rest % count;
        return magnitude / count * factor + rest / count + (remainder >= count - remainder ? 1 : 0);
    }

    private long meanInDoubles(long total, long count) {
        double mean = (double) total / (double) count / inputUnit;
        double scaled = mean * unit;
        if (Math.abs(scaled - Math.floor(scaled) - 0.5) > Math.abs(scaled) * ROUNDING_ERROR) {
            return Math.round(scaled);
        }
        return BigDecimal.valueOf(mean)
                .setScale(scale, RoundingMode.HALF_UP)
                .unscaledValue()
                .longValueExact();
    }

    private boolean fits(BigDecimal mean) {
        if (!(type instanceof DecimalType decimal) || mean.precision() <= decimal.precision()) {
            return true;
        }
        if (ansi) {
            throw VonkException.arithmetic(
                    "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION",
                    "The mean " + mean.toPlainString() + " does not fit " + type.sql() + ".");
        }
        return false;
    }
}
