package dev.vonk.exec.window;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.LongVector;
import dev.vonk.exec.aggregate.GroupTable;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.sort.RowSorter;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.Ordering;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// One small number that sorts as a row's partition keys do. Strings then cost a lookup for each row, and are sorted
/// and compared only once for each partition.
final class PartitionRanks {
    private static final int ROWS_AT_ONCE = 2048;
    /// The table may take the room that is counted for the window's results, as it is gone before they come.
    private static final int MOST_BYTES_PER_ROW = 32;

    private PartitionRanks() {}

    /// Null if the keys are numbers already, or the partitions too many.
    static @Nullable LongVector of(Batch rows, List<Integer> positions, List<DataType> rowTypes) {
        List<DataType> types = Keys.pick(rowTypes, positions);
        int size = rows.size();
        if (size < 2 * ROWS_AT_ONCE
                || types.stream().allMatch(type -> type.layout() == Layout.LONG)
                || !Optimization.RANK_PARTITION_KEYS.applies()) {
            return null;
        }
        Batch keys = new Batch(Keys.pick(rows.columns(), positions), size);
        GroupTable table = GroupTable.plain(types, 0);
        Scratch scratch = new Scratch();
        long[] numbers = new long[size];
        for (int from = 0; from < size; from += ROWS_AT_ONCE) {
            long mark = scratch.mark();
            int count = Math.min(ROWS_AT_ONCE, size - from);
            int[] groups = table.groupsOf(keys.slice(from, count, scratch), scratch);
            for (int i = 0; i < count; i++) {
                numbers[from + i] = groups[i];
            }
            scratch.release(mark);
            if (table.bytes() > (long) MOST_BYTES_PER_ROW * size) {
                return null;
            }
        }
        int[] ranks = ranksOf(table.keys(), types, scratch);
        for (int row = 0; row < size; row++) {
            numbers[row] = ranks[(int) numbers[row]];
        }
        return new LongVector(numbers, null, size);
    }

    private static int[] ranksOf(Batch keys, List<DataType> types, Scratch scratch) {
        KeyOrder order = new KeyOrder(
                IntStream.range(0, types.size())
                        .mapToObj(position -> new Ordering(position, true, true))
                        .toList(),
                types);
        int[] sorted = RowSorter.sort(order, order.keysOf(keys, scratch), keys.size());
        int[] ranks = new int[sorted.length];
        for (int rank = 0; rank < sorted.length; rank++) {
            ranks[sorted[rank]] = rank;
        }
        return ranks;
    }
}
