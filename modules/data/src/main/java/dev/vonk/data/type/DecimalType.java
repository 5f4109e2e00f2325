package dev.vonk.data.type;

import dev.vonk.data.error.VonkException;
import java.math.BigDecimal;

public record DecimalType(int precision, int scale) implements DataType {
    public static final int MAX_PRECISION = 38;
    public static final int MAX_LONG_PRECISION = 18;

    public DecimalType {
        if (precision > MAX_PRECISION) {
            throw VonkException.arithmetic(
                    "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
                    "A decimal holds at most 38 digits, not " + precision + ".");
        }
        if (scale < 0) {
            throw VonkException.analysis("NEGATIVE_SCALE_DISALLOWED", "A decimal's scale cannot be " + scale + ".");
        }
        if (scale > precision) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE",
                    "A decimal's scale (" + scale + ") cannot exceed its precision (" + precision + ").");
        }
    }

    /// The narrowest type that holds `value`, whose scale must not be negative.
    public static DecimalType of(BigDecimal value) {
        return new DecimalType(Math.max(value.precision(), value.scale()), value.scale());
    }

    @Override
    public Layout layout() {
        return precision <= MAX_LONG_PRECISION ? Layout.LONG : Layout.INT128;
    }

    @Override
    public String sql() {
        return "DECIMAL(" + precision + "," + scale + ")";
    }
}
