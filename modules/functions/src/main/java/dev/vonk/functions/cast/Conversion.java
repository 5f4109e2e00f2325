package dev.vonk.functions.cast;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.error.VonkException.Kind;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.TimeType;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.math.Decimals;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Mode;

/// The two types of a cast, with what its rows need of them, and its errors.
final class Conversion {
    final DataType from;
    final DataType to;
    /// Of a decimal; for any other type, the scale is zero.
    final int fromScale;
    final int toScale;
    final int toPrecision;
    /// The bits of a `long` that an integer or interval target does not use.
    final int spareBits;
    final boolean wrapsTimestamps;

    Conversion(Site site) {
        from = site.type(0);
        to = site.type();
        fromScale = from instanceof DecimalType decimal ? decimal.scale() : 0;
        toScale = to instanceof DecimalType decimal ? decimal.scale() : 0;
        toPrecision = to instanceof DecimalType decimal ? decimal.precision() : 0;
        spareBits = Long.SIZE - Types.bits(to);
        wrapsTimestamps = !site.mode().ansi() && site.mode().has(Mode.Option.TIMESTAMP_CASTS_WRAP);
    }

    /// The value with only the target's bits.
    long wrap(long value) {
        return value << spareBits >> spareBits;
    }

    VonkException overflow(Object value) {
        return VonkException.arithmetic(
                "CAST_OVERFLOW",
                "The " + from.sql() + " " + value + " is out of range for " + to.sql()
                        + ". try_cast gives NULL instead.");
    }

    VonkException tooManyDigits(Object value) {
        return Decimals.outOfRange(value, to);
    }

    VonkException malformed(Object value) {
        Kind kind = Types.isDateTime(to) || to instanceof TimeType
                ? Kind.DATE_TIME
                : to.isNumeric() ? Kind.NUMBER_FORMAT : Kind.RUNTIME;
        return new VonkException(
                kind,
                "CAST_INVALID_INPUT",
                "'" + value + "' is not a valid " + to.sql() + ". try_cast gives NULL instead.");
    }
}
