package dev.vonk.functions.cast;

import static dev.vonk.functions.cast.CastRules.TRY_CAST;
import static dev.vonk.plan.expression.Call.CAST;

import dev.vonk.data.type.DecimalType;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.math.Decimals;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.row.TextWriter;
import dev.vonk.functions.type.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Casts among numbers and booleans. [CastRules] tells, for the types at hand, whether each can fail.
final class NumberCasts {
    /// The powers of ten that a double holds exactly.
    static final double[] EXACT_POWERS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    private NumberCasts() {}

    @Scalar(
            names = CAST,
            types = {
                "boolean|tinyint -> integral",
                "smallint -> int",
                "integral -> bigint",
                "float -> double",
                "string -> binary",
                "binary -> string"
            },
            internal = true)
    static Kernel unchanged(Site site) {
        return Kernel.IDENTITY;
    }

    @Scalar(
            names = CAST,
            types = {"void -> any", "date -> numeric|boolean"},
            internal = true)
    static Kernel alwaysNull(Site site) {
        return (_, count, _) -> ConstantVector.of(site.type(), null, count);
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "integral -> integral",
            internal = true)
    static long narrow(Row row, Conversion cast, long value) {
        long wrapped = cast.wrap(value);
        return wrapped == value ? value : row.overflow(wrapped, () -> cast.overflow(value));
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "floating -> integral",
            internal = true)
    static long truncate(Row row, Conversion cast, double value) {
        long whole = (long) value;
        if (cast.wrap(whole) == whole && Math.abs(value) <= 0x1p63) {
            return whole;
        }
        return row.overflow(cast.spareBits == 0 ? whole : cast.wrap((int) value), () -> cast.overflow(value));
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "decimal -> integral",
            internal = true)
    static long truncateDecimal(Row row, Conversion cast, Int128 value) {
        value.truncate(cast.fromScale);
        long wrapped = cast.wrap(value.low());
        return value.fitsLong() && wrapped == value.low()
                ? wrapped
                : row.overflow(wrapped, () -> cast.overflow(value.toDecimal(0)));
    }

    @Scalar(names = CAST, types = "integral|boolean -> double", internal = true)
    static double integerToDouble(long value) {
        return (double) value;
    }

    @Scalar(names = CAST, types = "integral|boolean -> float", internal = true)
    static float integerToFloat(long value) {
        return (float) value;
    }

    @Scalar(names = CAST, types = "double -> float", internal = true)
    static float doubleToFloat(double value) {
        return (float) value;
    }

    @Scalar(names = CAST, types = "decimal -> double", wide = "wideToDouble", internal = true)
    static double decimalToDouble(Conversion cast, long value) {
        // The quotient of two exact doubles is correctly rounded.
        return value << 10 >> 10 == value && cast.fromScale < EXACT_POWERS.length
                ? (double) value / EXACT_POWERS[cast.fromScale]
                : BigDecimal.valueOf(value, cast.fromScale).doubleValue();
    }

    static double wideToDouble(Conversion cast, Int128 value) {
        return value.toDecimal(cast.fromScale).doubleValue();
    }

    @Scalar(names = CAST, types = "decimal -> float", internal = true)
    static float decimalToFloat(Conversion cast, Int128 value) {
        return value.toDecimal(cast.fromScale).floatValue();
    }

    @Scalar(names = CAST, types = "integral|decimal|timestamp -> boolean", wide = "wideToBoolean", internal = true)
    static boolean integerToBoolean(long value) {
        return value != 0;
    }

    static boolean wideToBoolean(Int128 value) {
        return !value.isZero();
    }

    @Scalar(names = CAST, types = "floating -> boolean", internal = true)
    static boolean doubleToBoolean(double value) {
        return value != 0;
    }

    /// What takes an unscaled value from one scale to another.
    static final class Rescaling {
        final boolean fitsLong;
        final long multiplier;
        final long divisor;
        final long largest;

        Rescaling(Site site) {
            Conversion cast = new Conversion(site);
            int digits = cast.toScale - cast.fromScale;
            fitsLong = Math.abs(digits) <= DecimalType.MAX_LONG_PRECISION;
            multiplier = Int128.powerOfTen(Math.clamp(digits, 0, DecimalType.MAX_LONG_PRECISION));
            divisor = Int128.powerOfTen(Math.clamp(-digits, 0, DecimalType.MAX_LONG_PRECISION));
            largest = Decimals.largestLong(cast.toPrecision) / multiplier;
        }
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "integral|decimal|boolean -> decimal",
            wide = "rescaleWide",
            internal = true)
    static long rescale(Row row, Rescaling by, long value) {
        long rounded = by.divisor == 1 ? value : Int128.divideHalfUp(value, by.divisor);
        return by.fitsLong && rounded <= by.largest && rounded >= -by.largest ? rounded * by.multiplier : row.widen();
    }

    static Int128 rescaleWide(Row row, Conversion cast, Int128 value) {
        long high = value.high();
        long low = value.low();
        if (!value.rescale(cast.toScale - cast.fromScale) || !value.fits(cast.toPrecision)) {
            value.setLong(row.fail(() -> cast.tooManyDigits(value.set(high, low).toDecimal(cast.fromScale))));
        }
        return value;
    }

    @Scalar(
            names = {CAST, TRY_CAST},
            types = "floating -> decimal",
            internal = true)
    static Int128 doubleToDecimal(Row row, Conversion cast, double value) {
        Int128 result = row.decimal();
        if (!Double.isFinite(value)) {
            return result.setLong(row.returnNull());
        }
        // Spark rounds the digits that it would print. Only near a half can the binary value round differently.
        double scaled = cast.toScale < EXACT_POWERS.length ? value * EXACT_POWERS[cast.toScale] : Double.NaN;
        boolean fits = Math.abs(scaled) < 1e13 && Math.abs(scaled - Math.rint(scaled)) < 0.49
                ? result.setLong((long) Math.rint(scaled)).fits(cast.toPrecision)
                : result.setDecimal(
                        BigDecimal.valueOf(value).setScale(cast.toScale, RoundingMode.HALF_UP), cast.toPrecision);
        return fits ? result : result.setLong(row.fail(() -> cast.tooManyDigits(value)));
    }

    @Scalar(names = CAST, types = "integral -> binary", internal = true)
    static void integerToBinary(TextWriter out, Conversion cast, long value) {
        for (int shift = Types.bits(cast.from) - 8; shift >= 0; shift -= 8) {
            out.append((char) (value >> shift & 0xFF));
        }
    }
}
