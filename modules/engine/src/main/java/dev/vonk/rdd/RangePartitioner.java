package dev.vonk.rdd;

import dev.vonk.engine.rdd.Rdd;
import dev.vonk.engine.rdd.Sampling;
import dev.vonk.engine.rdd.closure.Attachment;
import dev.vonk.engine.rdd.closure.Parcel;
import dev.vonk.engine.rdd.task.Iterators;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/// Ranges of keys with about equally many pairs in each. Making one runs a job, which samples the keys.
@SuppressWarnings("serial") // The order is checked, and the bounds are attached.
public final class RangePartitioner<K> extends Partitioner {
    private static final long serialVersionUID = 1;
    private static final int SAMPLES_PER_RANGE = 60;
    private static final int MOST_SAMPLES = 1_000_000;

    private final Comparator<K> order;
    /// The greatest key of each range but the last.
    private final Attachment<List<K>> bounds;

    private record Weighted<K>(K key, double weight) {}

    public <V> RangePartitioner(int partitions, JavaPairRDD<K, V> pairs, Comparator<K> order) {
        this.order = Parcel.checked(order);
        bounds = new Attachment<>(partitions <= 1 ? List.of() : choose(partitions, pairs.rdd, order));
    }

    private static <K, V> List<K> choose(int partitions, Rdd<Tuple2<K, V>> pairs, Comparator<K> order) {
        // Enough from each input for the case that it holds many times its share.
        int inputs = Math.max(1, pairs.partitions());
        int size = (int) Math.ceilDiv(Math.min(MOST_SAMPLES, (long) SAMPLES_PER_RANGE * partitions * inputs), inputs);
        List<Weighted<K>> samples = new ArrayList<>();
        double total = 0;
        for (Sampling.Reservoir<K> drawn : pairs.run((records, task) -> Sampling.Reservoir.draw(
                Iterators.map(records, Tuple2::_1), size, task.attempt().partition()))) {
            double weight = (double) drawn.of() / drawn.records().size();
            drawn.records().forEach(key -> samples.add(new Weighted<>(key, weight)));
            total += (double) drawn.of();
        }
        samples.sort(Comparator.comparing(Weighted::key, order));
        List<K> bounds = new ArrayList<>();
        double passed = 0;
        for (Weighted<K> sample : samples) {
            passed += sample.weight;
            if (bounds.size() < partitions - 1
                    && passed >= total * (bounds.size() + 1) / partitions
                    && (bounds.isEmpty() || order.compare(sample.key, bounds.getLast()) > 0)) {
                bounds.add(sample.key);
            }
        }
        return bounds;
    }

    @Override
    public int numPartitions() {
        return bounds.value().size() + 1;
    }

    @Override
    @SuppressWarnings("unchecked") // It is asked about keys of its own type.
    public int getPartition(Object key) {
        int found = Collections.binarySearch(bounds.value(), (K) key, order);
        return found < 0 ? ~found : found;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RangePartitioner<?> that && order.equals(that.order) && bounds.equals(that.bounds);
    }

    @Override
    public int hashCode() {
        return bounds.hashCode();
    }
}
