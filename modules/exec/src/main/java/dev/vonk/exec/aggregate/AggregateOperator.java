package dev.vonk.exec.aggregate;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Layout;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.exec.spill.Growth;
import dev.vonk.plan.expression.AggregateCall;
import dev.vonk.plan.physical.PhysicalPlan.Aggregate;
import dev.vonk.plan.physical.PhysicalPlan.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Hash aggregation, in any of its steps. When memory is short, a step that writes states passes them on early, and
/// the others move them to [SpilledGroups].
public final class AggregateOperator extends Transform {
    /// States go straight to an exchange, which cuts long batches into partitions more cheaply than short ones.
    private static final int STATE_BATCHES_PER_SLICE = 32;
    /// Large groups go out in shorter slices, as a slice is copied several times on its way.
    private static final long BYTES_PER_SLICE = 16 << 20;
    /// One group may hold most of the lists, and cannot go out in slices.
    private static final int COPIES_OF_LISTS = 3;
    /// Groups that are still together after this many partitionings will not part.
    private static final int DEEPEST_LEVEL = 8;

    private final Shape shape;
    private final Step step;
    private final Measures measures;
    private final List<DataType> heldTypes;
    private final boolean hasListStates;
    private final PartialPolicy policy;
    private final MemoryPool memory;
    /// Absent when there are no keys, and so exactly one group.
    private @Nullable GroupTable table;

    private @Nullable SpilledGroups spilled;

    /// @param level how often the input has been partitioned on disk
    record Shape(Step step, List<Integer> keys, List<DataType> keyTypes, List<AggregateCall> calls, int level) {}

    public AggregateOperator(Aggregate plan, int expectedGroups, TaskContext context, Operator next) {
        this(
                new Shape(plan.step(), plan.keys(), Keys.pick(plan.input().types(), plan.keys()), plan.calls(), 0),
                expectedGroups,
                context,
                next);
    }

    AggregateOperator(Shape shape, int expectedGroups, TaskContext context, Operator next) {
        super(context, next);
        this.shape = shape;
        step = shape.step;
        measures = new Measures(shape.calls, !step.readsStates(), expectedGroups, context.partition());
        table = shape.keys.isEmpty() ? null : GroupTable.of(shape.keyTypes, expectedGroups);
        heldTypes = new ArrayList<>(shape.keyTypes);
        shape.calls.forEach(call -> call.arguments().forEach(argument -> heldTypes.add(argument.type())));
        hasListStates = measures.stateTypes().stream().anyMatch(type -> type.layout() == Layout.LIST);
        policy = new PartialPolicy(measures.keepsAllValues());
        memory = context.newPool();
        measures.grow(table == null ? 1 : 0);
    }

    @Override
    public void push(Batch batch) {
        GroupTable groupTable = table;
        if (groupTable == null) {
            accumulate(batch, null);
            makeRoom(1, measures.bytes());
            return;
        }
        Batch keys = new Batch(Keys.pick(batch.columns(), shape.keys), batch.size());
        // Grouping sets come in turn, and one that does not reduce says nothing of the next.
        if (step != Step.COMBINE && policy.bypasses(batch.size())) {
            measures.grow(batch.size());
            accumulate(batch, Selection.all(batch.size()).rows());
            emit(output(keys, 0, batch.size(), true));
            measures.clear();
            return;
        }
        int before = groupTable.size();
        int[] groups = groupTable.groupsOf(keys, scratch);
        measures.grow(groupTable.size());
        accumulate(batch, groups);
        long bytes = bytes();
        if (!makeRoom(groupTable.size(), bytes)
                && step.writesStates()
                && policy.shouldFlush(groups, batch.size(), before, groupTable.size(), bytes)) {
            emitGroups(downstream(), true);
            groupTable.clear();
            measures.clear();
        }
    }

    private long bytes() {
        return measures.bytes() + (table == null ? 0 : table.bytes());
    }

    /// Counts the groups' memory or gives them up, and returns whether it gave them up.
    private boolean makeRoom(int groups, long bytes) {
        boolean small = bytes <= Growth.leastBytes(context.batchSize());
        // One group's state has nowhere to go but on to a later step, and should not become too large to get there.
        boolean overdue = table == null && step.writesStates() && bytes > BYTES_PER_SLICE;
        if (!overdue && Growth.fits(memory, heldTypes, bytes, hasListStates ? COPIES_OF_LISTS * bytes : 0)) {
            return false;
        }
        boolean canPart = (table != null || measures.hasOrderStatistic())
                && (shape.level == 0
                        || (!small && shape.level < DEEPEST_LEVEL && (groups > 1 || measures.hasOrderStatistic())));
        if (step.writesStates() && (table != null || bytes > BYTES_PER_SLICE / 4)) {
            emitGroups(downstream(), true);
        } else if (!step.writesStates() && (canPart || measures.hasDistinct())) {
            spill();
        } else {
            countUnspillable(memory, bytes);
            return false;
        }
        startAnew();
        return true;
    }

    /// For a state that must stay whole. Only a large one may fail the query.
    static void countUnspillable(MemoryPool memory, long bytes) {
        if (bytes <= BYTES_PER_SLICE) {
            memory.overdraw(bytes);
        } else {
            memory.resize(2 * bytes);
        }
    }

    private SpilledGroups spill() {
        SpilledGroups target = spilled == null ? new SpilledGroups(shape, measures, context) : spilled;
        spilled = target;
        target.takeDistinctValues(keys());
        emitGroups(Operator.of(target::add), true);
        return target;
    }

    /// Lets go of all arrays.
    private void startAnew() {
        table = table == null ? null : GroupTable.of(shape.keyTypes, 0);
        measures.renew();
        scratch.trim();
        measures.grow(table == null ? 1 : 0);
        memory.resize(0);
    }

    private void accumulate(Batch batch, int @Nullable [] groups) {
        if (!step.readsStates()) {
            measures.add(batch, groups, scratch);
            return;
        }
        if (groups == null) {
            groups = scratch.ints(batch.size());
            Arrays.fill(groups, 0, batch.size(), 0);
        }
        measures.merge(
                batch.columns().subList(shape.keys.size(), batch.columns().size()), groups, batch.size(), scratch);
    }

    @Override
    protected void drain() {
        if (spilled == null) {
            emitGroups(downstream(), step.writesStates());
            // The aggregation of a partition on disk is followed by the next one's.
            memory.close();
            scratch.trim();
        } else {
            SpilledGroups groups = spill();
            startAnew();
            groups.emit(downstream());
        }
    }

    private Batch keys() {
        return table == null ? new Batch(List.of(), 1) : table.keys();
    }

    private void emitGroups(Operator target, boolean asStates) {
        Batch keys = keys();
        int longest = context.batchSize() * (step.writesStates() ? STATE_BATCHES_PER_SLICE : 1);
        long sliceBytes = Math.clamp(memory.allowance() / 16, BYTES_PER_SLICE / 16, BYTES_PER_SLICE);
        int sliceSize = Math.clamp(keys.size() * sliceBytes / Math.max(1, bytes()), 1, longest);
        for (int from = 0; from < keys.size() && target.wantsMore(); from += sliceSize) {
            context.checkCancelled();
            long mark = scratch.mark();
            target.push(output(keys, from, Math.min(sliceSize, keys.size() - from), asStates));
            scratch.release(mark);
        }
    }

    private Batch output(Batch keys, int from, int count, boolean asStates) {
        List<Vector> columns = new ArrayList<>(keys.slice(from, count, scratch).columns());
        if (asStates) {
            measures.appendStates(from, count, columns, scratch);
        } else {
            measures.appendResults(from, count, columns, scratch);
        }
        return new Batch(columns, count);
    }
}
