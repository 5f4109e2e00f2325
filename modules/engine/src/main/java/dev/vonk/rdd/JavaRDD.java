package dev.vonk.rdd;

import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.RddContext;
import dev.vonk.engine.rdd.Sampling;
import dev.vonk.sql.function.Function;
import java.util.Arrays;

/// Records in partitions, and the way to compute them again.
public final class JavaRDD<T> extends JavaRDDLike<T, JavaRDD<T>> {
    /// Wraps the engine's own form.
    public JavaRDD(Rdd<T> rdd) {
        super(rdd);
    }

    @Override
    JavaRDD<T> wrap(Rdd<T> other) {
        return new JavaRDD<>(other);
    }

    public <K> JavaRDD<T> sortBy(Function<T, K> key, boolean ascending, int partitions) {
        return keyBy(key).sortByKey(ascending, partitions).values();
    }

    public JavaRDD<T>[] randomSplit(double[] weights) {
        return randomSplit(weights, anySeed());
    }

    @SuppressWarnings("unchecked") // There are no generic arrays.
    public JavaRDD<T>[] randomSplit(double[] weights, long seed) {
        double total = Arrays.stream(weights).sum();
        if (!(total > 0) || Arrays.stream(weights).anyMatch(weight -> weight < 0)) {
            throw RddContext.invalid("The weights " + Arrays.toString(weights) + " must not be negative, nor all zero");
        }
        JavaRDD<?>[] parts = new JavaRDD<?>[weights.length];
        double from = 0;
        for (int i = 0; i < parts.length; i++) {
            double to = from + weights[i] / total;
            parts[i] = wrap(Sampling.cell(rdd, from, to, seed));
            from = to;
        }
        return (JavaRDD<T>[]) parts;
    }
}
