package dev.vonk.planner.statistics;

import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import org.jspecify.annotations.Nullable;

/// The bounds of a column, as numbers.
///
/// @param step the gap between neighbouring values of the type: 1 for integers and days, 0 for floating point
record ValueRange(double low, double high, double step) {
    static @Nullable ValueRange of(DataType type, @Nullable Object min, @Nullable Object max) {
        double low = position(min);
        double high = position(max);
        double step = type instanceof DecimalType decimal ? Math.pow(10, -decimal.scale()) : type.isFloating() ? 0 : 1;
        return Double.isFinite(high - low) && low <= high ? new ValueRange(low, high, step) : null;
    }

    /// Where a boxed value lies on the number line, or NaN if it is not that kind of value.
    static double position(@Nullable Object value) {
        return switch (value) {
            case Number number -> number.doubleValue();
            case Boolean truth -> truth ? 1 : 0;
            case null, default -> Double.NaN;
        };
    }

    double width() {
        return Math.max(0, high - low + step);
    }

    /// How many values of the type lie in the range.
    double capacity() {
        return step > 0 ? Math.rint(width() / step) : low == high ? 1 : Double.POSITIVE_INFINITY;
    }

    boolean contains(double value) {
        return low <= value && value <= high;
    }

    ValueRange within(double from, double to) {
        return new ValueRange(Math.max(low, from), Math.min(high, to), step);
    }

    /// The share of this range that `part` covers.
    double share(ValueRange part) {
        if (part.low > part.high) {
            return 0;
        }
        return width() == 0 ? 1 : part.width() / width();
    }
}
