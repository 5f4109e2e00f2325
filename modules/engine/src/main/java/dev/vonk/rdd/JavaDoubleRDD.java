package dev.vonk.rdd;

import dev.vonk.engine.rdd.Rdd;
import java.util.Comparator;

/// An RDD of numbers.
public final class JavaDoubleRDD extends JavaRDDLike<Double, JavaDoubleRDD> {
    JavaDoubleRDD(Rdd<Double> rdd) {
        super(rdd);
    }

    @Override
    JavaDoubleRDD wrap(Rdd<Double> other) {
        return new JavaDoubleRDD(other);
    }

    public StatCounter stats() {
        return aggregate(StatCounter.NONE, (stats, number) -> stats.merge(StatCounter.of(number)), StatCounter::merge);
    }

    public Double sum() {
        return fold(0.0, Double::sum);
    }

    public Double min() {
        return min(Comparator.naturalOrder());
    }

    public Double max() {
        return max(Comparator.naturalOrder());
    }

    public Double mean() {
        return stats().mean();
    }

    public Double variance() {
        return stats().variance();
    }

    public Double stdev() {
        return stats().stdev();
    }

    public Double sampleVariance() {
        return stats().sampleVariance();
    }

    public Double sampleStdev() {
        return stats().sampleStdev();
    }
}
