package dev.vonk.rdd;

import java.io.Serializable;

/// A summary of numbers, which merges without loss of precision.
///
/// @param squares the sum of the squared distances from the mean
public record StatCounter(long count, double mean, double squares, double min, double max) implements Serializable {
    static final StatCounter NONE = new StatCounter(0, 0, 0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    static StatCounter of(double number) {
        return new StatCounter(1, number, 0, number, number);
    }

    public StatCounter merge(StatCounter other) {
        if (count == 0 || other.count == 0) {
            return count == 0 ? other : this;
        }
        long all = count + other.count;
        double distance = other.mean - mean;
        return new StatCounter(
                all,
                mean + distance * other.count / all,
                squares + other.squares + distance * distance * count * other.count / all,
                Math.min(min, other.min),
                Math.max(max, other.max));
    }

    public double sum() {
        return mean * count;
    }

    public double variance() {
        return squares / count;
    }

    public double sampleVariance() {
        return count < 2 ? Double.NaN : squares / (count - 1);
    }

    public double stdev() {
        return Math.sqrt(variance());
    }

    public double sampleStdev() {
        return Math.sqrt(sampleVariance());
    }
}
