package dev.vonk.exec.sort;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.vector.Batch;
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

/// Sort and top-K. With a limit, the buffer is cut back to that many rows whenever it doubles, and the last row kept
/// then turns most later rows away before they are copied. A buffer that outgrows memory becomes a run on disk.
public final class SortOperator extends Transform {
    private final List<DataType> types;
    private final KeyOrder order;
    private final long limit;
    private final MemoryPool memory;
    private final SortedRuns runs;
    private RowBuffer buffer;
    /// No row with a greater prefix can be among the first `limit`.
    private long threshold = Long.MAX_VALUE;

    public SortOperator(Sort plan, int expectedRows, TaskContext context, Operator next) {
        this(plan.types(), plan.keys(), plan.limit(), expectedRows, context, next);
    }

    public SortOperator(
            List<DataType> types,
            List<Ordering> keys,
            long limit,
            int expectedRows,
            TaskContext context,
            Operator next) {
        super(context, next);
        this.types = types;
        this.limit = limit;
        order = new KeyOrder(keys, types);
        runs = new SortedRuns(types, order, context);
        memory = context.newPool();
        buffer = newBuffer((int) Math.min(expectedRows, limit));
    }

    private RowBuffer newBuffer(int capacity) {
        return new RowBuffer(types, capacity, limit == Long.MAX_VALUE);
    }

    @Override
    public void push(Batch batch) {
        if (threshold == Long.MAX_VALUE) {
            buffer.append(batch);
        } else {
            long[] prefixes = prefixes(batch);
            int[] rows = scratch.ints(batch.size());
            int count = 0;
            for (int i = 0; i < batch.size(); i++) {
                if (prefixes[i] <= threshold) {
                    rows[count++] = i;
                }
            }
            buffer.append(batch, rows, count);
        }
        if ((buffer.size() - context.batchSize()) / 2 >= limit) {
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

    private long[] prefixes(Batch batch) {
        return order.prefixes(batch.column(order.keys().getFirst().position()), scratch);
    }

    private void keepFirst(int count) {
        Batch rows = buffer.build();
        buffer = newBuffer(rows.size());
        buffer.append(rows, sort(rows), count);
        if (Optimization.TOP_K_THRESHOLD.applies()) {
            threshold = prefixes(buffer.build().slice(count - 1, 1, scratch))[0];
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
