package dev.vonk.plan.table;

import dev.vonk.data.metric.Metric;
import dev.vonk.data.vector.FlatVector;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Says whether a file, a row group or a page can hold a row that passes a scan's filters. "True" is always a safe
/// answer.
public interface Pruner {
    Pruner NONE = new Pruner() {
        @Override
        public Set<Integer> fields() {
            return Set.of();
        }

        @Override
        public boolean mayMatch(IntFunction<ColumnStatistics> statisticsOfField) {
            return true;
        }

        @Override
        public boolean mayMatch(int field, FlatVector values) {
            return true;
        }
    };

    /// The table's fields that the filters look at.
    Set<Integer> fields();

    /// The only values of `field` with which a row can pass, if the filters name a few: for Bloom filters.
    default @Nullable List<Object> soughtValues(int field) {
        return null;
    }

    /// Whether the scan may ask for the field at all. A reader may fetch those ahead, and pass over the others.
    default boolean reads(int field) {
        return true;
    }

    /// The bounds must hold for every row. Pass [ColumnStatistics#UNKNOWN] for a field that has none.
    boolean mayMatch(IntFunction<ColumnStatistics> statisticsOfField);

    /// For rows whose `field` takes no values but these (null too, if it occurs): a dictionary, or a partition's
    /// value.
    boolean mayMatch(int field, FlatVector values);

    /// The same for scans with the same columns and filters, and seldom for others.
    default int fingerprint() {
        return 0;
    }

    /// Adds to a metric of the scan, such as [Metric#FILES_PRUNED].
    default void count(Metric metric, long amount) {}
}
