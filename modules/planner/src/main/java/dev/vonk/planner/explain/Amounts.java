package dev.vonk.planner.explain;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.metric.Metric;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/// Sizes, times and counts as people read them.
public final class Amounts {
    private static final List<String> BYTE_UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB");
    private static final List<Metric> FIRST =
            List.of(Metric.ROWS, Metric.TIME, Metric.PEAK_MEMORY, Metric.SPILLED_BYTES);

    private Amounts() {}

    public static String bytes(double bytes) {
        double amount = bytes;
        for (String unit : BYTE_UNITS) {
            if (amount < 2048) {
                return String.format(Locale.ROOT, "%.1f %s", amount, unit);
            }
            amount /= 1024;
        }
        return String.format(Locale.ROOT, "%.2E B", bytes);
    }

    public static String time(long nanoseconds) {
        return nanoseconds < 10_000_000_000L
                ? String.format(Locale.ROOT, "%.1f ms", nanoseconds / 1e6)
                : String.format(Locale.ROOT, "%.1f s", nanoseconds / 1e9);
    }

    public static String of(Map<Metric, Long> metrics) {
        return Stream.concat(FIRST.stream().filter(metrics::containsKey), metrics.keySet().stream())
                .distinct()
                .map(metric -> metric.name() + ": " + of(metric.unit(), metrics.getOrDefault(metric, 0L)))
                .collect(joining(", "));
    }

    private static String of(Metric.Unit unit, long amount) {
        return switch (unit) {
            case COUNT -> Long.toString(amount);
            case BYTES, PEAK_BYTES -> bytes((double) amount);
            case NANOSECONDS -> time(amount);
        };
    }
}
