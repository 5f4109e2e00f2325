package dev.vonk.exec.task;

import dev.vonk.data.metric.BytesRead;
import dev.vonk.data.metric.Metric;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.shuffle.BlockRange;
import dev.vonk.exec.shuffle.Shuffle;
import java.util.Collection;
import java.util.Map;
import java.util.function.Predicate;

/// Counts what one task reads from shuffles and writes to them, in bytes as the rows lie in memory. It is made on the
/// task's thread.
final class ShuffleTraffic {
    private final BytesRead fromFiles = new BytesRead();
    private long readRows;
    private long readBytes;
    private long writtenRows;
    private long writtenBytes;

    Shuffle counted(Shuffle shuffle) {
        return new Shuffle() {
            @Override
            public void write(int mapper, Batch rows, int[] starts) {
                writtenRows += rows.size();
                writtenBytes += rows.bytes();
                shuffle.write(mapper, rows, starts);
            }

            @Override
            public void read(BlockRange range, Predicate<Block> consumer) {
                // A block's own bytes would take a pass over its whole chunk, for each reducer.
                Size size = shuffle.size(range);
                readRows += size.rows();
                readBytes += size.bytes();
                shuffle.read(range, consumer);
            }

            @Override
            public Size size(BlockRange range) {
                return shuffle.size(range);
            }
        };
    }

    /// Together with what the task's operators measured.
    TaskAmounts amounts(Collection<Map<Metric, Long>> operators) {
        long input = 0;
        long spilled = 0;
        long peak = 0;
        for (Map<Metric, Long> metrics : operators) {
            input += metrics.getOrDefault(Metric.ROWS_READ, 0L);
            spilled += metrics.getOrDefault(Metric.SPILLED_BYTES, 0L);
            peak += metrics.getOrDefault(Metric.PEAK_MEMORY, 0L);
        }
        return new TaskAmounts(
                input, fromFiles.bytes(), readRows, readBytes, writtenRows, writtenBytes, spilled, peak, 0, 0);
    }
}
