package dev.vonk.exec.sort;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.operator.LimitOperator;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.exec.shuffle.RowBuffer;
import dev.vonk.exec.spill.Growth;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.PhysicalPlan.Sort;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// Sort and top-K. With a limit, the buffer is cut back to that many rows whenever it doubles, and the last row kept
/// then turns most later rows away before they are copied. A buffer that outgrows memory becomes a run on disk.
public final class SortOperator extends Transform {
    private final List<DataType> types;
    private final KeyOrder order;
    private final long limit;
    private final MemoryPool memory;
    private final SortedRuns runs;
    private RowBuffer buffer;
    private final CutOff cutOff;

    /// @param reached for the [CutOff]
    public SortOperator(Sort plan, AtomicLong reached, int expectedRows, TaskContext context, Operator next) {
        this(plan.types(), plan.keys(), plan.limit(), reached, expectedRows, context, next);
    }

    public SortOperator(
            List<DataType> types,
            List<Ordering> keys,
            long limit,
            int expectedRows,
            TaskContext context,
            Operator next) {
        this(types, keys, limit, new AtomicLong(Long.MAX_VALUE), expectedRows, context, next);
    }

    private SortOperator(
            List<DataType> types,
            List<Ordering> keys,
            long limit,
            AtomicLong reached,
            int expectedRows,
            TaskContext context,
            Operator next) {
        super(context, next);
        this.types = types;
        this.limit = limit;
        order = new KeyOrder(keys, types);
        cutOff = new CutOff(order, types.get(keys.getFirst().position()), limit, reached);
        runs = new SortedRuns(types, order, context);
        memory = context.newPool();
        buffer = newBuffer((int) Math.min(expectedRows, limit));
    }

    public CutOff cutOff() {
        return cutOff;
    }

    private RowBuffer newBuffer(int capacity) {
        return new RowBuffer(types, capacity, limit == Long.MAX_VALUE);
    }

    @Override
    public void push(Batch batch) {
        Selection kept = cutOff.select(firstKey(batch), scratch);
        if (kept.count() == batch.size()) {
            buffer.append(batch);
        } else {
            buffer.append(batch, kept.rows(), kept.count());
        }
        if ((buffer.size() - context.batchSize() / 8) / 2 >= limit) {
            keepFirst((int) limit);
        }
        if (!Growth.fits(memory, types, buffer.bytes(), (long) RowSorter.BYTES_PER_ROW * buffer.size())) {
            spill();
        }
    }

    private void spill() {
        if (buffer.size() > 0) {
            runs.add(buffer.build(), limit);
        }
        release();
    }

    private void release() {
        buffer = newBuffer(0);
        memory.resize(0);
    }

    @Override
    public boolean wantsMore() {
        return limit > 0 && super.wantsMore();
    }

    private Vector firstKey(Batch batch) {
        return batch.column(order.keys().getFirst().position());
    }

    private void keepFirst(int count) {
        Batch rows = buffer.build();
        buffer = newBuffer(rows.size());
        buffer.append(rows, sort(rows), count);
        if (Optimization.TOP_K_THRESHOLD.applies()) {
            cutOff.moveTo(firstKey(buffer.build().slice(count - 1, 1, scratch)), scratch);
        }
    }

    private int[] sort(Batch rows) {
        return RowSorter.sort(order, order.keysOf(rows, new Scratch()), rows.size());
    }

    @Override
    protected void drain() {
        if (runs.isEmpty()) {
            emitBuffer();
            release();
            return;
        }
        spill();
        Operator first = new LimitOperator(0, limit, context, downstream());
        runs.merge(batch -> {
            first.push(batch);
            return first.wantsMore();
        });
    }

    private void emitBuffer() {
        Batch rows = buffer.build();
        int[] sorted = sort(rows);
        emitAll((int) Math.min(limit, rows.size()), context.batchSize(), (from, count) -> {
            int[] slice = scratch.ints(count);
            System.arraycopy(sorted, from, slice, 0, count);
            return rows.take(slice, count, scratch);
        });
    }
}
