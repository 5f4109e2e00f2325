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
                int before = peers[run] - start;
                results[row] = switch (call.kind()) {
                    case ROW_NUMBER -> row - start + 1;
                    case RANK -> before + 1;
                    case DENSE_RANK -> run - firstRun + 1;
                    case PERCENT_RANK -> Double.doubleToRawLongBits(size == 1 ? 0 : before / (size - 1.0));
                    case CUME_DIST -> Double.doubleToRawLongBits((peers[run + 1] - start) / (double) size);
                    case NTILE -> bucket(row - start, size, call.buckets()) + 1;
                };
                run += row + 1 == peers[run + 1] ? 1 : 0;
            }
        }
        return new LongVector(results, null, partitions.size());
    }

    /// The first `size % buckets` buckets have one row more than the others.
    private static int bucket(int row, int size, int buckets) {
        int small = size / buckets;
        int large = size % buckets;
        return row < large * (small + 1) ? row / (small + 1) : (row - large) / small;
    }
}
