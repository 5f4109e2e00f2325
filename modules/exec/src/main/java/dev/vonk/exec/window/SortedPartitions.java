package dev.vonk.exec.window;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.Selection;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.shuffle.ShuffleReader;
import dev.vonk.plan.physical.PhysicalPlan.Window;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Cuts the stream of an external sort into whole partitions, which are computed in memory if they fit.
final class SortedPartitions {
    private final Window plan;
    private final TaskContext context;
    private final MemoryPool memory;
    private final Consumer<Batch> inMemory;
    private final Operator target;
    private final Changes changes;
    /// The rows of the partition that has not ended yet are in one of these.
    private BatchBuilder open;

    private @Nullable LargePartition large;

    /// `inMemory` takes whole partitions. The results of the others go to `target`.
    SortedPartitions(Window plan, TaskContext context, MemoryPool memory, Consumer<Batch> inMemory, Operator target) {
        this.plan = plan;
        this.context = context;
        this.memory = memory;
        this.inMemory = inMemory;
        this.target = target;
        changes = new Changes(plan.partitionBy(), plan.input().types());
        open = new BatchBuilder(plan.input().types(), 0);
    }

    /// Returns whether more rows are wanted.
    boolean add(Batch sorted) {
        Scratch scratch = context.scratch();
        Selection starts = changes.in(sorted, scratch);
        int last = starts.isEmpty() ? 0 : starts.rows()[starts.count() - 1];
        if (!starts.isEmpty()) {
            int first = starts.rows()[0];
            if (first > 0) {
                extend(sorted.slice(0, first, scratch));
            }
            endPartition();
            if (last > first) {
                inMemory.accept(sorted.slice(first, last - first, scratch));
            }
        }
        extend(sorted.slice(last, sorted.size() - last, scratch));
        return target.wantsMore();
    }

    private void extend(Batch rows) {
        if (large != null) {
            large.append(rows);
            return;
        }
        open.append(rows);
        if (!WindowOperator.fits(plan, open, memory)) {
            LargePartition onDisk = new LargePartition(plan, context, memory);
            ShuffleReader.push(open.build(), 0, open.size(), context, Operator.of(onDisk::append));
            large = onDisk;
            empty();
        }
    }

    void endPartition() {
        if (large != null) {
            large.emit(target);
            large = null;
        } else if (open.size() > 0) {
            inMemory.accept(open.build());
            empty();
        }
    }

    private void empty() {
        open = new BatchBuilder(plan.input().types(), 0);
        memory.resize(0);
        context.scratch().trim();
    }
}
