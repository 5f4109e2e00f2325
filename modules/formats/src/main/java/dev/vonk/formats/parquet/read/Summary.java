package dev.vonk.formats.parquet.read;

import dev.vonk.data.Values;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Joins the statistics of a file's row groups.
final class Summary {
    private Summary() {}

    static ColumnStatistics of(List<ColumnStatistics> groups) {
        long rows = groups.stream().mapToLong(ColumnStatistics::rows).sum();
        long nulls = groups.stream().anyMatch(group -> group.nulls() < 0)
                ? -1
                : groups.stream().mapToLong(ColumnStatistics::nulls).sum();
        List<ColumnStatistics> valued =
                groups.stream().filter(group -> !group.allNull()).toList();
        Object min = bound(valued, ColumnStatistics::min, -1);
        Object max = bound(valued, ColumnStatistics::max, 1);
        return new ColumnStatistics(min, max, rows, nulls, valued.isEmpty() ? 0 : distinct(valued));
    }

    private static @Nullable Object bound(
            List<ColumnStatistics> groups, Function<ColumnStatistics, @Nullable Object> side, int direction) {
        Object bound = null;
        for (ColumnStatistics group : groups) {
            Object value = side.apply(group);
            if (value == null) {
                return null;
            }
            if (bound == null || direction * Values.compare(value, bound) > 0) {
                bound = value;
            }
        }
        return bound;
    }

    /// Scales up from the row group that has the most distinct values.
    private static long distinct(List<ColumnStatistics> groups) {
        ColumnStatistics sample = Collections.max(groups, Comparator.comparingLong(ColumnStatistics::distinct));
        if (sample.distinct() <= 0) {
            return -1;
        }
        double total = groups.stream().mapToLong(Summary::values).sum();
        if (isAscending(groups)) {
            return Math.round(sample.distinct() * total / values(sample));
        }
        // The size of the domain from which as many random draws as the sample has would give its distinct count.
        double low = (double) sample.distinct();
        double high = 1e15;
        while (high > low * 1.0001) {
            double domain = Math.sqrt(low * high);
            if (seen(domain, (double) values(sample)) < (double) sample.distinct()) {
                low = domain;
            } else {
                high = domain;
            }
        }
        return Math.max(sample.distinct(), Math.round(seen(low, total)));
    }

    private static long values(ColumnStatistics group) {
        return group.rows() - Math.max(0, group.nulls());
    }

    private static double seen(double domain, double draws) {
        return -domain * Math.expm1(-draws / domain);
    }

    /// Whether each row group has values of its own, as when the file is sorted by the column.
    private static boolean isAscending(List<ColumnStatistics> groups) {
        for (int i = 1; i < groups.size(); i++) {
            ColumnStatistics before = groups.get(i - 1);
            ColumnStatistics after = groups.get(i);
            if (before.max() == null
                    || Values.compare(before.max(), after.min()) > 0
                    || Values.compare(before.min(), after.max()) == 0) {
                return false;
            }
        }
        return true;
    }
}
