package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.plan.physical.PhysicalPlan.Aggregate;
import dev.vonk.plan.physical.PhysicalPlan.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Hash aggregation, in any of its steps.
public final class AggregateOperator extends Transform {
    /// States go straight to an exchange, which cuts long batches into partitions more cheaply than short ones.
    private static final int STATE_BATCHES_PER_SLICE = 32;

    private final Aggregate plan;
    private final Measures measures;
    /// Absent when there are no keys, and so exactly one group.
    private final @Nullable GroupTable table;
    private final PartialPolicy policy = new PartialPolicy();
    private final MemoryPool memory;

    public AggregateOperator(Aggregate plan, int expectedGroups, TaskContext context, Operator next) {
        super(context, next);
        this.plan = plan;
        measures = new Measures(plan.calls(), !plan.step().readsStates(), expectedGroups, context.partition());
        table = plan.keys().isEmpty()
                ? null
                : GroupTable.of(Keys.pick(plan.input().types(), plan.keys()), expectedGroups);
        memory = context.newPool();
        measures.grow(table == null ? 1 : 0);
    }

    @Override
    public void push(Batch batch) {
        if (table == null) {
            accumulate(batch, null);
            memory.resize(measures.bytes());
            return;
        }
        Batch keys = new Batch(Keys.pick(batch.columns(), plan.keys()), batch.size());
        // Grouping sets come in turn, and one that does not reduce says nothing of the next.
        if (plan.step() != Step.COMBINE && policy.bypasses(batch.size())) {
            measures.grow(batch.size());
            accumulate(batch, Selection.all(batch.size()).rows());
            emit(output(keys, 0, batch.size()));
            measures.clear();
            return;
        }
        int before = table.size();
        int[] groups = table.groupsOf(keys, scratch);
        measures.grow(table.size());
        accumulate(batch, groups);
        long bytes = table.bytes() + measures.bytes();
        memory.resize(bytes);
        if (plan.step().writesStates() && policy.shouldFlush(groups, batch.size(), before, table.size(), bytes)) {
            drain();
            table.clear();
            measures.clear();
        }
    }

    private void accumulate(Batch batch, int @Nullable [] groups) {
        if (!plan.step().readsStates()) {
            measures.add(batch, groups, scratch);
            return;
        }
        if (groups == null) {
            groups = scratch.ints(batch.size());
            Arrays.fill(groups, 0, batch.size(), 0);
        }
        measures.merge(
                batch.columns().subList(plan.keys().size(), batch.columns().size()), groups, batch.size(), scratch);
    }

    @Override
    protected void drain() {
        Batch keys = table == null ? new Batch(List.of(), 1) : table.keys();
        int sliceSize = context.batchSize() * (plan.step().writesStates() ? STATE_BATCHES_PER_SLICE : 1);
        emitAll(keys.size(), sliceSize, (from, count) -> output(keys, from, count));
    }

    private Batch output(Batch keys, int from, int count) {
        List<Vector> columns = new ArrayList<>(keys.slice(from, count, scratch).columns());
        if (plan.step().writesStates()) {
            measures.appendStates(from, count, columns, scratch);
        } else {
            measures.appendResults(from, count, columns, scratch);
        }
        return new Batch(columns, count);
    }
}
