package dev.vonk.functions.aggregate;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.Int128Vector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.AggregateCall;
import java.math.BigInteger;

/// Holds exact totals to the range of the type that Spark adds them up in.
enum Overflow {
    FAILS,
    /// With ANSI off an integer wraps around and a decimal becomes null. An interval still fails.
    WRAPS,
    GIVES_NULL;

    static Overflow of(AggregateCall call) {
        return call.function().startsWith("try_") ? GIVES_NULL : call.mode().ansi() ? FAILS : WRAPS;
    }

    /// `totals` as values of `type`.
    FlatVector check(FlatVector totals, DataType type, Scratch scratch) {
        boolean ansi = this == FAILS;
        if (this == GIVES_NULL && (type.isIntegral() || type instanceof IntervalType)) {
            return nullWhereWider(Int128Vector.widen(totals, scratch), Types.bits(type), scratch);
        }
        return switch (type) {
            case DecimalType decimal -> checkDecimals(totals, decimal, ansi, scratch);
            case IntervalType interval -> checkIntervals(totals, interval);
            default -> {
                if (!(totals instanceof Int128Vector wide)) {
                    yield totals;
                }
                if (ansi) {
                    throw tooLarge(type);
                }
                yield new LongVector(wide.low(), wide.nulls(), wide.size());
            }
        };
    }

    private static FlatVector nullWhereWider(Int128Vector totals, int bits, Scratch scratch) {
        int count = totals.size();
        long[] outside = null;
        for (int i = 0; i < count; i++) {
            if (totals.low()[i] >> (bits - 1) != totals.high()[i] || totals.low()[i] >> 63 != totals.high()[i]) {
                outside = Groups.withNull(outside, i, count, scratch);
            }
        }
        return new LongVector(totals.low(), Bitmaps.or(totals.nulls(), outside, count, scratch), count);
    }

    private static FlatVector checkIntervals(FlatVector totals, IntervalType type) {
        boolean fits = totals instanceof LongVector;
        for (int i = 0; fits && type.countsMonths() && i < totals.size(); i++) {
            long months = ((LongVector) totals).values()[i];
            fits = months == (int) months;
        }
        if (!fits) {
            throw VonkException.arithmetic(
                    "INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION", "The sum is too large for " + type.sql() + ".");
        }
        return totals;
    }

    private static FlatVector checkDecimals(FlatVector totals, DecimalType type, boolean ansi, Scratch scratch) {
        if (totals instanceof LongVector && type.layout() == Layout.INT128) {
            return totals;
        }
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        long limitHigh = limit.shiftRight(64).longValue();
        long limitLow = limit.longValue();
        Int128Vector wide = Int128Vector.widen(totals, scratch);
        int count = wide.size();
        long[] high = Groups.slice(wide.high(), 0, count, scratch);
        long[] outside = null;
        for (int i = 0; i < count; i++) {
            long low = wide.low()[i];
            long magnitudeLow = high[i] < 0 ? -low : low;
            long magnitudeHigh = high[i] < 0 ? ~high[i] + (low == 0 ? 1 : 0) : high[i];
            int order = magnitudeHigh == limitHigh
                    ? Long.compareUnsigned(magnitudeLow, limitLow)
                    : Long.compareUnsigned(magnitudeHigh, limitHigh);
            if (order >= 0) {
                if (ansi) {
                    throw tooLarge(type);
                }
                outside = Groups.withNull(outside, i, count, scratch);
                high[i] = low >> 63;
            }
        }
        return new Int128Vector(high, wide.low(), Bitmaps.or(wide.nulls(), outside, count, scratch), count)
                .narrowIfFits();
    }

    private static VonkException tooLarge(DataType type) {
        return VonkException.arithmetic(
                "ARITHMETIC_OVERFLOW",
                "The sum is too large for " + type.sql() + ". Cast the values to a wider type first.");
    }
}
