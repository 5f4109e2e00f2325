package dev.vonk.exec.window;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.exec.sort.RowSorter;
import dev.vonk.plan.expression.WindowCall;
import dev.vonk.plan.expression.WindowCall.Aggregated;
import dev.vonk.plan.expression.WindowCall.Bound;
import dev.vonk.plan.expression.WindowCall.Frame;
import dev.vonk.plan.expression.WindowCall.Pick;
import dev.vonk.plan.expression.WindowCall.Ranking;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.PhysicalPlan.Window;
import java.util.ArrayList;
import java.util.List;

/// Sorts a task's rows by partition and order, and computes each function for all of them at once.
public final class WindowOperator extends Transform {
    /// A result column, its frames' bounds and the work arrays.
    private static final int BYTES_PER_RESULT = 32;

    private final Window plan;
    private final BatchBuilder buffer;
    private final MemoryPool memory;

    public WindowOperator(Window plan, int expectedRows, TaskContext context, Operator next) {
        super(context, next);
        this.plan = plan;
        buffer = new BatchBuilder(plan.input().types(), expectedRows);
        memory = context.newPool();
    }

    @Override
    public void push(Batch batch) {
        buffer.append(batch);
        long perRow =
                RowSorter.BYTES_PER_ROW + (long) BYTES_PER_RESULT * plan.calls().size();
        memory.resize(2 * buffer.bytes() + perRow * buffer.size());
    }

    @Override
    protected void drain() {
        int size = buffer.size();
        if (size == 0) {
            return;
        }
        List<Ordering> keys = new ArrayList<>();
        plan.partitionBy().forEach(position -> keys.add(new Ordering(position, true, true)));
        keys.addAll(plan.orderBy());
        KeyOrder order = new KeyOrder(keys, plan.input().types());
        Batch unsorted = buffer.build();
        Batch rows = unsorted.take(RowSorter.sort(order, order.keysOf(unsorted, scratch), size), size, scratch);
        Partitions partitions = new Partitions(rows, order.keysOf(rows, scratch), plan.orderBy(), scratch);
        List<Vector> columns = new ArrayList<>(rows.columns());
        plan.calls().forEach(call -> columns.add(compute(call, partitions)));
        Batch output = new Batch(columns, size);
        emitAll(size, context.batchSize(), (from, count) -> output.slice(from, count, scratch));
    }

    private Vector compute(WindowCall function, Partitions partitions) {
        return switch (function) {
            case Ranking ranking -> Rankings.of(ranking, partitions);
            case Pick pick -> Picks.of(pick, partitions);
            case Aggregated(var call, Frame frame) -> {
                Batch arguments = new Batch(
                        call.arguments().stream().map(partitions::evaluate).toList(), partitions.size());
                int[] ends = partitions.positions(frame.upper(), true);
                yield frame.lower() instanceof Bound.Unbounded
                        ? GrowingFrames.of(call, arguments, ends, partitions, context)
                        : SlidingFrames.of(call, arguments, partitions.positions(frame.lower(), false), ends, context);
            }
        };
    }
}
