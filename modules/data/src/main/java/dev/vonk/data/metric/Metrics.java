package dev.vonk.data.metric;

import java.util.LinkedHashMap;
import java.util.Map;

/// The running totals of one operator. Any thread may add to them: once for a batch, a file or a decision, and never
/// for each row.
public final class Metrics {
    private final Map<Metric, Long> values = new LinkedHashMap<>();

    public synchronized void add(Metric metric, long amount) {
        if (amount != 0) {
            values.merge(metric, amount, metric::combine);
        }
    }

    public synchronized void addAll(Map<Metric, Long> amounts) {
        amounts.forEach(this::add);
    }

    /// A copy. What is zero is absent.
    public synchronized Map<Metric, Long> values() {
        return new LinkedHashMap<>(values);
    }
}
