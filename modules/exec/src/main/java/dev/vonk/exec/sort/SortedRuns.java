package dev.vonk.exec.sort;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.spill.SpillFile;
import dev.vonk.exec.spill.SpilledRows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/// The disk's part of an external sort: sorted runs, and their stable merge.
public final class SortedRuns {
    private static final int NARROWEST_MERGE = 4;
    private static final int WIDEST_MERGE = 256;
    /// A merge holds a page of each run, a copy of them all, and the arrays that sort that copy.
    private static final int COPIES_OF_A_PAGE = 4;

    private final List<DataType> types;
    private final KeyOrder order;
    private final TaskContext context;
    private final MemoryPool memory;
    private SpillFile file;
    private List<SpilledRows> runs = new ArrayList<>();

    public SortedRuns(List<DataType> types, KeyOrder order, TaskContext context) {
        this.types = types;
        this.order = order;
        this.context = context;
        memory = context.newPool();
        file = context.newSpillFile(memory);
    }

    public boolean isEmpty() {
        return runs.isEmpty();
    }

    /// Sorts `rows`, and writes the first `limit` of them as a run.
    public void add(Batch rows, long limit) {
        int[] sorted = RowSorter.sort(order, order.keysOf(rows, new Scratch()), rows.size());
        int count = (int) Math.min(limit, rows.size());
        SpilledRows run = new SpilledRows(file, types, context.batchSize());
        for (int from = 0; from < count; from += context.batchSize()) {
            context.checkCancelled();
            run.append(rows, sorted, from, Math.min(context.batchSize(), count - from));
        }
        runs.add(run.flush());
    }

    /// Hands over all rows in order, in borrowed batches, until `consumer` returns false. Then the runs are gone.
    public void merge(Predicate<Batch> consumer) {
        long bytesPerRun = COPIES_OF_A_PAGE
                * runs.stream()
                        .flatMap(run -> run.pages().stream())
                        .mapToLong(SpilledRows.Page::bytes)
                        .reduce(1, Math::max);
        int width = Math.clamp(memory.allowance() / 2 / bytesPerRun, NARROWEST_MERGE, WIDEST_MERGE);
        memory.overdraw(bytesPerRun * Math.min(width, runs.size()));
        while (runs.size() > width) {
            mergeNeighbours(width);
        }
        new RunMerger(runs, types, order, context).forEach(consumer);
        runs.clear();
        file.close();
        memory.close();
    }

    private void mergeNeighbours(int width) {
        SpillFile target = context.newSpillFile(memory);
        List<SpilledRows> longer = new ArrayList<>();
        for (int from = 0; from < runs.size(); from += width) {
            SpilledRows run = new SpilledRows(target, types, context.batchSize());
            new RunMerger(runs.subList(from, Math.min(from + width, runs.size())), types, order, context)
                    .forEach(batch -> {
                        run.append(batch);
                        return true;
                    });
            longer.add(run.flush());
        }
        file.close();
        file = target;
        runs = longer;
    }
}
