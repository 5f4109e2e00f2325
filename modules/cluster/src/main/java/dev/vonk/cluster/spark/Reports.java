package dev.vonk.cluster.spark;

import java.io.Serializable;
import java.util.function.BiConsumer;
import org.apache.spark.SparkContext;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;
import scala.Option;

/// Takes one report from each attempt to the driver. A map task has no result of its own, and Spark merges an
/// accumulator before it counts the task as done.
final class Reports extends AccumulatorV2<Reports.Report, String> {
    private static final long serialVersionUID = 1;

    private final transient @Nullable BiConsumer<Integer, byte[]> listener;
    private @Nullable Report report;

    record Report(int task, byte[] bytes) implements Serializable {}

    private Reports(@Nullable BiConsumer<Integer, byte[]> listener) {
        this.listener = listener;
    }

    /// @param ofFailures whether attempts that fail count
    static Reports of(SparkContext spark, boolean ofFailures, BiConsumer<Integer, byte[]> listener) {
        Reports reports = new Reports(listener);
        reports.register(spark, Option.empty(), ofFailures);
        return reports;
    }

    @Override
    public boolean excludeFromHeartbeat() {
        return true;
    }

    @Override
    public boolean isZero() {
        return report == null;
    }

    @Override
    public Reports copy() {
        Reports copy = new Reports(null);
        copy.report = report;
        return copy;
    }

    @Override
    public void reset() {
        report = null;
    }

    @Override
    public void add(Report made) {
        report = made;
    }

    @Override
    public void merge(AccumulatorV2<Report, String> other) {
        if (listener != null && ((Reports) other).report instanceof Report(int task, byte[] bytes)) {
            listener.accept(task, bytes);
        }
    }

    @Override
    public String value() {
        return "";
    }
}
