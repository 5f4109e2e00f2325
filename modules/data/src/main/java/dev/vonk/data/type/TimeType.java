package dev.vonk.data.type;

import dev.vonk.data.error.VonkException;

/// A time of day, in nanoseconds since midnight, of which `precision` digits of a second's fraction count.
public record TimeType(int precision) implements DataType {
    public static final int MAX_PRECISION = 6;
    public static final TimeType TIME = new TimeType(MAX_PRECISION);

    public TimeType {
        if (precision < 0 || precision > MAX_PRECISION) {
            throw new VonkException(
                    VonkException.Kind.UNSUPPORTED,
                    "UNSUPPORTED_TIME_PRECISION",
                    "The precision of a TIME is from 0 to " + MAX_PRECISION + ", and not " + precision + ".");
        }
    }

    /// The nanoseconds between neighbouring values.
    public long step() {
        return Math.powExact(10L, 9 - precision);
    }

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public String sql() {
        return "TIME(" + precision + ")";
    }
}
