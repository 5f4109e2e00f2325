package dev.vonk.functions.aggregate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Objects;

/// By how much a raw estimate of [HyperLogLog] is too high, from its authors' simulations.
final class HyperLogLogBias {
    private static final int NEIGHBOURS = 6;
    private static final double[][] LINES = read();

    private HyperLogLogBias() {}

    /// The mean bias of the simulated estimates that are nearest to `raw`.
    ///
    /// @param table the number of index bits, less the fewest that there can be
    static double of(double raw, int table) {
        double[] estimates = LINES[2 * table];
        int found = Arrays.binarySearch(estimates, raw);
        int first = Math.max(0, (found < 0 ? ~found : found) - (NEIGHBOURS - 1));
        while (first + NEIGHBOURS < estimates.length
                && Math.abs(estimates[first + NEIGHBOURS] - raw) < Math.abs(estimates[first] - raw)) {
            first++;
        }
        int end = Math.min(estimates.length, first + NEIGHBOURS);
        return Arrays.stream(LINES[2 * table + 1], first, end).reduce(0, Double::sum) / (end - first);
    }

    private static double[][] read() {
        try (InputStream in =
                Objects.requireNonNull(HyperLogLogBias.class.getResourceAsStream("hyperloglog-bias.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .map(line -> Arrays.stream(line.split(" "))
                            .mapToDouble(Double::parseDouble)
                            .toArray())
                    .toArray(double[][]::new);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
