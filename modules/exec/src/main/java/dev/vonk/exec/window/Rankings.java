package dev.vonk.exec.window;

import dev.vonk.data.vector.LongVector;
import dev.vonk.plan.expression.WindowCall.Ranking;

final class Rankings {
    private Rankings() {}

    static LongVector of(Ranking call, Partitions partitions) {
        long[] results = partitions.scratch.longs(partitions.size());
        int[] peers = partitions.peerStarts;
        int run = 0;
        for (int partition = 0; partition < partitions.count(); partition++) {
            int start = partitions.starts[partition];
            int size = partitions.starts[partition + 1] - start;
            int firstRun = run;
            for (int row = start; row < start + size; row++) {
                results[row] = of(call, row - start, size, run - firstRun, peers[run] - start, peers[run + 1] - start);
                run += row + 1 == peers[run + 1] ? 1 : 0;
            }
        }
        return new LongVector(results, null, partitions.size());
    }

    /// For a row of a partition of `size` rows, whose run of peers has the number `run` and the rows `start..end`.
    static long of(Ranking call, int row, int size, int run, int start, int end) {
        return switch (call.kind()) {
            case ROW_NUMBER -> row + 1;
            case RANK -> start + 1;
            case DENSE_RANK -> run + 1;
            case PERCENT_RANK -> Double.doubleToRawLongBits(size == 1 ? 0 : start / (size - 1.0));
            case CUME_DIST -> Double.doubleToRawLongBits(end / (double) size);
            case NTILE -> bucket(row, size, call.buckets()) + 1;
        };
    }

    /// The first `size % buckets` buckets have one row more than the others.
    private static int bucket(int row, int size, int buckets) {
        int small = size / buckets;
        int large = size % buckets;
        return row < large * (small + 1) ? row / (small + 1) : (row - large) / small;
    }
}
