package dev.vonk.formats.file;

import dev.vonk.data.Values;
import dev.vonk.plan.table.ColumnStatistics;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/// Estimates the statistics of a whole column from those of its parts.
public final class Estimates {
    private Estimates() {}

    /// @param scale how many times as large the whole is as these parts, which are spread evenly over it
    public static ColumnStatistics merge(List<ColumnStatistics> parts, double scale) {
        List<ColumnStatistics> filled =
                parts.stream().filter(part -> !part.allNull()).toList();
        Object min = bound(
                filled.stream().<@Nullable Object>map(ColumnStatistics::min).toList(), -1);
        Object max = bound(
                filled.stream().<@Nullable Object>map(ColumnStatistics::max).toList(), 1);
        long distinct = -1;
        if (filled.stream().allMatch(part -> part.rows() >= 0)
                && (filled.isEmpty() || filled.stream().anyMatch(part -> part.distinct() > 0))) {
            List<ColumnStatistics> counted = withCounts(filled);
            double estimate = min == null || max == null ? overlapping(counted, scale) : distinct(counted, scale);
            if (min instanceof Long least && max instanceof Long greatest) {
                estimate = Math.min(estimate, 1.0 + greatest - least);
            }
            distinct = Math.round(estimate);
        }
        return new ColumnStatistics(
                min,
                max,
                total(parts, ColumnStatistics::rows, scale),
                total(parts, ColumnStatistics::nulls, scale),
                distinct);
    }

    private static @Nullable Object bound(List<@Nullable Object> bounds, int direction) {
        Object found = null;
        for (Object bound : bounds) {
            if (bound == null) {
                return null;
            }
            if (found == null || direction * Values.compare(bound, found) > 0) {
                found = bound;
            }
        }
        return found;
    }

    private static long total(List<ColumnStatistics> parts, ToLongFunction<ColumnStatistics> count, double scale) {
        return parts.stream().mapToLong(count).anyMatch(each -> each < 0)
                ? -1
                : Math.round(scale * parts.stream().mapToLong(count).sum());
    }

    /// A part whose distinct values were not counted is taken to be like the one that has the most.
    private static List<ColumnStatistics> withCounts(List<ColumnStatistics> parts) {
        if (parts.isEmpty()) {
            return parts;
        }
        ColumnStatistics richest = richest(parts);
        return parts.stream()
                .map(part -> {
                    double share = Math.min(1, (double) values(part) / values(richest));
                    long distinct = part.distinct() >= 0 ? part.distinct() : Math.round(share * richest.distinct());
                    return new ColumnStatistics(part.min(), part.max(), part.rows(), part.nulls(), distinct);
                })
                .toList();
    }

    private static ColumnStatistics richest(List<ColumnStatistics> parts) {
        return Collections.max(parts, Comparator.comparingLong(ColumnStatistics::distinct));
    }

    /// Parts whose ranges do not overlap share no value, so their counts add up. Sorted data is cut in the middle
    /// of a value, so ranges that only touch count as apart, less that one value.
    private static double distinct(List<ColumnStatistics> parts, double scale) {
        Comparator<ColumnStatistics> byMin = (left, right) -> Values.compare(left.min(), right.min());
        List<List<ColumnStatistics>> clusters = new ArrayList<>();
        Object reach = null;
        int touching = 0;
        for (ColumnStatistics part : parts.stream().sorted(byMin).toList()) {
            int gap = Values.compare(part.min(), reach);
            boolean extendsReach = Values.compare(part.max(), reach) > 0;
            if (gap >= 0 && extendsReach) {
                clusters.add(new ArrayList<>());
                touching += gap == 0 ? 1 : 0;
            }
            clusters.getLast().add(part);
            reach = extendsReach ? part.max() : reach;
        }
        // If every sampled part has a range of its own, so have those between them.
        boolean sorted = clusters.size() == parts.size();
        return clusters.stream()
                        .mapToDouble(
                                cluster -> sorted ? scale * cluster.getFirst().distinct() : overlapping(cluster, scale))
                        .sum()
                - touching;
    }

    /// Takes the parts for random draws from one set of values. How often a part repeats itself tells how large
    /// that set is: a part of unique values gives the sum of the counts, and one full of repeats gives the largest
    /// count.
    private static double overlapping(List<ColumnStatistics> parts, double scale) {
        if (parts.isEmpty()) {
            return 0;
        }
        ColumnStatistics richest = richest(parts);
        double sum =
                scale * parts.stream().mapToLong(ColumnStatistics::distinct).sum();
        double low = richest.distinct();
        double high = low * low + 1e12;
        while (high > low * 1.0001) {
            double middle = Math.sqrt(low * high);
            if (expectedDistinct(middle, (double) values(richest)) < richest.distinct()) {
                low = middle;
            } else {
                high = middle;
            }
        }
        double draws = scale * parts.stream().mapToLong(Estimates::values).sum();
        return Math.max((double) richest.distinct(), Math.min(sum, expectedDistinct(low, draws)));
    }

    private static double expectedDistinct(double population, double draws) {
        return -population * Math.expm1(-draws / population);
    }

    private static long values(ColumnStatistics part) {
        return part.rows() - Math.max(0, part.nulls());
    }
}
