package dev.vonk.functions.hash;

import dev.vonk.data.Values;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Ordering;
import dev.vonk.functions.kernel.Site;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// The place of a row on a curve that visits all combinations of some columns' values, and keeps similar rows close.
/// Files that hold stretches of the curve are narrow in every one of the columns.
final class SpaceCurves {
    private static final int MOST_BITS = 10;

    private SpaceCurves() {}

    /// The arguments are whether the curve is Hilbert's and not the Z-order, and then for each of up to 63 columns
    /// a constant array with a sample of its values, and the value.
    @Scalar(names = "curve_position", types = "any... -> bigint", nulls = Nulls.NEVER, internal = true)
    static Kernel position(Site site) {
        boolean hilbert = (Boolean) site.constant(0);
        Axis[] axes = new Axis[site.call().arguments().size() / 2];
        int bits = Math.min(MOST_BITS, (Long.SIZE - 1) / axes.length);
        Arrays.setAll(axes, i -> Axis.of(site.type(2 * i + 2), (List<?>) site.constant(2 * i + 1), bits));
        int[] point = new int[axes.length];
        return (arguments, count, scratch) -> {
            long[] positions = scratch.longs(count);
            for (int row = 0; row < count; row++) {
                for (int i = 0; i < axes.length; i++) {
                    point[i] = axes[i].coordinate(arguments.get(2 * i + 2), row);
                }
                if (hilbert) {
                    turn(point, bits);
                }
                positions[row] = interleave(point, bits);
            }
            return new LongVector(positions, null, count);
        };
    }

    private static long interleave(int[] point, int bits) {
        long position = 0;
        for (int bit = bits - 1; bit >= 0; bit--) {
            for (int coordinate : point) {
                position = (position << 1) | ((coordinate >> bit) & 1);
            }
        }
        return position;
    }

    /// Skilling's method: mirrors and swaps the axes level by level, so that interleaving gives Hilbert's order.
    private static void turn(int[] point, int bits) {
        for (int level = 1 << (bits - 1); level > 1; level >>= 1) {
            for (int i = 0; i < point.length; i++) {
                boolean mirrors = (point[i] & level) != 0;
                int swapped = mirrors ? 0 : (point[0] ^ point[i]) & (level - 1);
                point[i] ^= swapped;
                point[0] ^= mirrors ? level - 1 : swapped;
            }
        }
        for (int i = 1; i < point.length; i++) {
            point[i] ^= point[i - 1];
        }
        int flips = 0;
        for (int level = 1 << (bits - 1); level > 1; level >>= 1) {
            flips ^= (point[point.length - 1] & level) == 0 ? 0 : level - 1;
        }
        for (int i = 0; i < point.length; i++) {
            point[i] ^= flips;
        }
    }

    /// Turns a value into its rank in the sample, so that skewed columns fill their axis as evenly as others do.
    private static final class Axis {
        private final Ordering order;
        private final Vector sample;
        /// The sample's distinct values in order, and for each the middle of the ranks that it takes.
        private final int[] entries;
        private final int[] coordinates;

        private Axis(Ordering order, Vector sample, int[] entries, int[] coordinates) {
            this.order = order;
            this.sample = sample;
            this.entries = entries;
            this.coordinates = coordinates;
        }

        static Axis of(DataType type, List<?> values, int bits) {
            Ordering order = Ordering.of(type);
            Vector sample = Values.toVector(type, values);
            List<Integer> sorted = IntStream.range(0, values.size())
                    .boxed()
                    .sorted((a, b) -> order.compare(sample, a, sample, b))
                    .toList();
            IntStream.Builder entries = IntStream.builder();
            IntStream.Builder coordinates = IntStream.builder();
            for (int start = 0, end = 1; end <= sorted.size(); end++) {
                if (end == sorted.size() || order.compare(sample, sorted.get(start), sample, sorted.get(end)) != 0) {
                    entries.add(sorted.get(start));
                    coordinates.add((int) (((long) (start + end) << bits) / (2L * sorted.size())));
                    start = end;
                }
            }
            return new Axis(
                    order,
                    sample,
                    entries.build().toArray(),
                    coordinates.build().toArray());
        }

        int coordinate(Vector values, int row) {
            int low = 0;
            int high = entries.length;
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (order.compare(sample, entries[middle], values, row) <= 0) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low == 0 ? 0 : coordinates[low - 1];
        }
    }
}
