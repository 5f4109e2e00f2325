package dev.vonk.exec.window;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.exec.sort.RowSorter;
import dev.vonk.exec.sort.SortedRuns;
import dev.vonk.exec.spill.Growth;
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

/// Sorts a task's rows by partition and order, and computes each function for all of them at once. If they
/// outgrow memory, they are sorted on disk and come back as [SortedPartitions].
public final class WindowOperator extends Transform {
    /// A result column, its frames' bounds and the work arrays.
    private static final int BYTES_PER_RESULT = 32;

    private final Window plan;
    private final KeyOrder order;
    private final MemoryPool memory;
    private final SortedRuns runs;
    private BatchBuilder buffer;

    public WindowOperator(Window plan, int expectedRows, TaskContext context, Operator next) {
        super(context, next);
        this.plan = plan;
        List<Ordering> keys = new ArrayList<>();
        plan.partitionBy().forEach(position -> keys.add(new Ordering(position, true, true)));
        keys.addAll(plan.orderBy());
        order = new KeyOrder(keys, plan.input().types());
        buffer = new BatchBuilder(plan.input().types(), expectedRows);
        memory = context.newPool();
        runs = new SortedRuns(plan.input().types(), order, context);
    }

    @Override
    public void push(Batch batch) {
        buffer.append(batch);
        if (!fits(plan, buffer, memory)) {
            runs.add(takeBuffer(), Long.MAX_VALUE);
            memory.resize(0);
        }
    }

    /// Counts in `memory` what computing the functions for `rows` takes, if there is room for that.
    static boolean fits(Window plan, BatchBuilder rows, MemoryPool memory) {
        long perRow =
                RowSorter.BYTES_PER_ROW + (long) BYTES_PER_RESULT * plan.calls().size();
        return Growth.fits(memory, rows.types(), rows.bytes(), perRow * rows.size());
    }

    private Batch takeBuffer() {
        Batch rows = buffer.build();
        buffer = new BatchBuilder(plan.input().types(), 0);
        return rows;
    }

    @Override
    protected void drain() {
        if (!runs.isEmpty()) {
            runs.add(takeBuffer(), Long.MAX_VALUE);
            memory.resize(0);
            SortedPartitions partitions =
                    new SortedPartitions(plan, context, memory, this::emitPartitions, downstream());
            runs.merge(partitions::add);
            partitions.endPartition();
        } else if (buffer.size() > 0) {
            long mark = scratch.mark();
            sortAndEmit(takeBuffer());
            scratch.release(mark);
        }
        scratch.trim();
        memory.resize(0);
    }

    private void sortAndEmit(Batch rows) {
        LongVector ranks =
                PartitionRanks.of(rows, plan.partitionBy(), plan.input().types());
        if (ranks == null) {
            emitPartitions(sorted(rows, order));
            return;
        }
        int width = rows.columns().size();
        List<Ordering> keys = new ArrayList<>(List.of(new Ordering(width, true, true)));
        keys.addAll(plan.orderBy());
        List<DataType> types = new ArrayList<>(plan.input().types());
        types.add(SimpleType.INT);
        KeyOrder byRank = new KeyOrder(keys, types);
        List<Vector> columns = new ArrayList<>(rows.columns());
        columns.add(ranks);
        Batch ranked = sorted(new Batch(columns, rows.size()), byRank);
        emitPartitions(new Batch(ranked.columns().subList(0, width), rows.size()), byRank.keysOf(ranked, scratch));
    }

    private Batch sorted(Batch rows, KeyOrder by) {
        return rows.take(RowSorter.sort(by, by.keysOf(rows, scratch), rows.size()), rows.size(), scratch);
    }

    /// `rows` are whole partitions, sorted.
    private void emitPartitions(Batch rows) {
        long mark = scratch.mark();
        emitPartitions(rows, order.keysOf(rows, scratch));
        scratch.release(mark);
    }

    private void emitPartitions(Batch rows, List<FlatVector> keys) {
        Partitions partitions = new Partitions(rows, keys, plan.orderBy(), scratch);
        List<Vector> columns = new ArrayList<>(rows.columns());
        plan.calls().forEach(call -> columns.add(compute(call, partitions)));
        Batch output = new Batch(columns, rows.size());
        emitAll(rows.size(), context.batchSize(), (from, count) -> output.slice(from, count, scratch));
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
