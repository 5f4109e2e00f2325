package dev.vonk.functions.math;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Constants;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.row.Row;
import dev.vonk.functions.type.DecimalTypes;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// `round`, `bround`, `floor` and `ceil`, which differ only in their [RoundingMode].
final class Rounding {
    /// No double and no decimal has a digit this far from the point.
    private static final int FARTHEST_PLACE = 400;

    private final RoundingMode mode;
    private final int places;
    private final int droppedDigits;
    private final DataType type;

    Rounding(Site site) {
        mode = switch (site.call().function()) {
            case "round" -> RoundingMode.HALF_UP;
            case "bround" -> RoundingMode.HALF_EVEN;
            case "floor" -> RoundingMode.FLOOR;
            default -> RoundingMode.CEILING;
        };
        places = Math.clamp((Long) site.constant(1), -FARTHEST_PLACE, FARTHEST_PLACE);
        droppedDigits = (site.type(0) instanceof DecimalType decimal ? decimal.scale() : 0) - places;
        type = site.type();
    }

    @Scalar(
            names = "round",
            types = "numeric, const int = 0",
            about = "The number rounded to some decimal places, with halves away from zero.",
            example = "round(2.5) => 3")
    static Expression bindRound(Binding call) {
        long places = call.constant(1) instanceof Long given ? given : 0;
        if (!(call.type(0) instanceof DecimalType decimal)) {
            return call.declared(
                    call.type(0), places < 0 && call.type(0).isIntegral() ? Fails.UNDER_ANSI_ELSE_WRAPS : Fails.NEVER);
        }
        // Rounding up can add a digit.
        int integerDigits = Math.clamp(-places, DecimalTypes.integerDigits(decimal), DecimalType.MAX_PRECISION) + 1;
        int scale = Math.clamp(places, 0, decimal.scale());
        boolean mayOverflow = integerDigits + scale > DecimalType.MAX_PRECISION && places < decimal.scale();
        return call.declared(
                DecimalTypes.bounded(integerDigits + scale, scale), mayOverflow ? Fails.IN_ANY_MODE : Fails.NEVER);
    }

    @Scalar(
            names = "bround",
            types = "numeric, const int = 0",
            about = "The number rounded to some decimal places, with halves to the even digit.",
            example = "bround(2.5) => 2")
    static Expression bindHalfEven(Binding call) {
        return bindRound(call);
    }

    @Scalar(
            names = "floor",
            types = {"double|decimal|bigint", "decimal, any"},
            about = "The number rounded down, to a whole number or to some decimal places.",
            example = "floor(-0.5) => -1")
    static Expression bindFloor(Binding call) {
        if (call.count() == 2) {
            if (call.type(1) != SimpleType.INT
                    || !(Constants.tryFold(call.argument(1)) instanceof Literal(var _, Long places))) {
                throw VonkException.analysis(
                        "NON_FOLDABLE_ARGUMENT", "The scale of `" + call.name() + "` must be a constant integer.");
            }
            return bindRound(call.with(call.argument(0), Constants.integer(places)));
        } else if (call.type(0) instanceof DecimalType decimal && decimal.scale() > 0) {
            return bindRound(call.with(call.argument(0), Constants.integer(0)));
        }
        return call.type(0) == SimpleType.DOUBLE ? call.declared() : call.argument(0);
    }

    @Scalar(
            names = {"ceil", "ceiling"},
            types = {"double|decimal|bigint", "decimal, any"},
            about = "The number rounded up, to a whole number or to some decimal places.",
            example = "ceil(1.21, 1) => 1.3")
    static Expression bindCeiling(Binding call) {
        return bindFloor(call);
    }

    @Scalar(names = "floor", types = "double -> bigint", nulls = Nulls.STRICT_AND_MORE)
    static long floor(double value) {
        return (long) Math.floor(value);
    }

    @Scalar(
            names = {"ceil", "ceiling"},
            types = "double -> bigint",
            nulls = Nulls.STRICT_AND_MORE)
    static long ceiling(double value) {
        return (long) Math.ceil(value);
    }

    @Scalar(
            names = {"round", "bround"},
            types = "floating, const int -> floating",
            nulls = Nulls.STRICT_AND_MORE)
    static double roundFloating(Rounding to, double value) {
        if (!Double.isFinite(value)) {
            return value;
        } else if (to.type == SimpleType.DOUBLE && to.places >= 0 && to.places <= DecimalType.MAX_LONG_PRECISION) {
            double factor = (double) Int128.powerOfTen(to.places);
            double scaled = value * factor;
            if (Math.abs(scaled) < 1e13) {
                double nearest = Math.rint(scaled);
                return (Math.abs(scaled - nearest) < 0.49 ? nearest : to.roundNearHalf(value, factor)) / factor + 0.0;
            }
        }
        BigDecimal rounded = BigDecimal.valueOf(value).setScale(to.places, to.mode);
        return to.type == SimpleType.FLOAT ? rounded.floatValue() : rounded.doubleValue();
    }

    /// Spark rounds the digits that it would print. A half has at most 15 digits here, so the double nearest to it
    /// is printed as just that half, and each other double on its own side of it.
    private double roundNearHalf(double value, double factor) {
        double magnitude = Math.abs(value);
        double half = Math.floor(magnitude * factor) + 0.5;
        double tie = half / factor;
        double rounded = magnitude == tie && mode == RoundingMode.HALF_EVEN
                ? Math.rint(half)
                : half + (magnitude < tie ? -0.5 : 0.5);
        return Math.copySign(rounded, value);
    }

    @Scalar(
            names = {"round", "bround"},
            types = "integral, const int -> integral",
            nulls = Nulls.STRICT_AND_MORE)
    static long roundInteger(Row row, Rounding to, Int128 value) {
        var _ = to.round(value);
        int spareBits = Long.SIZE - Types.bits(to.type);
        long wrapped = value.low() << spareBits >> spareBits;
        return value.fitsLong() && wrapped == value.low()
                ? wrapped
                : row.overflow(
                        wrapped,
                        () -> VonkException.arithmetic(
                                "ARITHMETIC_OVERFLOW",
                                value.toDecimal(0) + " is out of range for " + to.type.sql() + "."));
    }

    @Scalar(
            names = {"round", "bround", "floor", "ceil", "ceiling"},
            types = "decimal, const int -> decimal",
            fails = Fails.IN_ANY_MODE,
            nulls = Nulls.STRICT_AND_MORE)
    static Int128 roundDecimal(Row row, Rounding to, Int128 value) {
        return to.round(value) && value.fits(((DecimalType) to.type).precision())
                ? value
                : value.setLong(row.fail(() -> VonkException.arithmetic(
                        "NUMERIC_VALUE_OUT_OF_RANGE.WITHOUT_SUGGESTION",
                        "The rounded number has too many digits for " + to.type.sql() + ".")));
    }

    /// Rounds in place, to the result's scale, and tells whether that fits 128 bits.
    private boolean round(Int128 value) {
        if (droppedDigits <= 0) {
            return true;
        } else if (droppedDigits <= DecimalType.MAX_LONG_PRECISION
                && places >= 0
                && value.fits(DecimalType.MAX_LONG_PRECISION)) {
            value.setLong(roundLong(value.low()));
            return true;
        }
        return roundWide(value);
    }

    /// Which way a value goes cannot be foreseen, so this has no branch for it.
    private long roundLong(long value) {
        long unit = Int128.powerOfTen(droppedDigits);
        long sign = value >> 63;
        long magnitude = Math.abs(value);
        long added = mode == RoundingMode.HALF_UP
                ? unit >> 1
                : mode == RoundingMode.HALF_EVEN
                        ? (unit >> 1) - 1 + (magnitude / unit & 1)
                        : unit - 1 & (mode == RoundingMode.FLOOR ? sign : ~sign);
        return ((magnitude + added) / unit ^ sign) - sign;
    }

    private boolean roundWide(Int128 value) {
        boolean negative = value.isNegative();
        boolean restIsZero = value.abs().truncate(droppedDigits - 1);
        long withDigit = value.low();
        boolean exact = value.truncate(1) && restIsZero;
        long digit = withDigit - 10 * value.low();
        boolean away = switch (mode) {
            case HALF_UP -> digit >= 5;
            case HALF_EVEN -> digit > 5 || (digit == 5 && (!restIsZero || (value.low() & 1) != 0));
            default -> !exact && negative == (mode == RoundingMode.FLOOR);
        };
        value.add(0, away ? 1 : 0);
        return value.negateIf(negative).rescale(Math.max(0, -places));
    }
}
