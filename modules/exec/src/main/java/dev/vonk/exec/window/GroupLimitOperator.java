package dev.vonk.exec.window;

import dev.vonk.data.memory.MemoryPool;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.BatchBuilder;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.aggregate.GroupTable;
import dev.vonk.exec.key.KeyOrder;
import dev.vonk.exec.key.Keys;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.exec.sort.RowSorter;
import dev.vonk.plan.expression.WindowCall.Rank;
import dev.vonk.plan.physical.Ordering;
import dev.vonk.plan.physical.PhysicalPlan.WindowGroupLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A top-K for each group. The buffer is cut back whenever it doubles, and the last row that a full group keeps then
/// turns most of its later rows away. Where that drops too few, or memory is short, the operator stands aside.
public final class GroupLimitOperator extends Transform {
    private static final int BATCHES_BEFORE_FIRST_CUT = 8;
    /// Groups may need this many rows to fill up, so the operator is not judged sooner.
    private static final int BATCHES_ON_TRIAL = 32;

    private final WindowGroupLimit plan;
    /// The input's columns, and then the row's group.
    private final List<DataType> types;
    private final KeyOrder order;
    private final KeyOrder byGroupAndOrder;
    private @Nullable GroupTable groups;
    private final MemoryPool memory;
    private BatchBuilder buffer;
    /// For each group: no row with a greater prefix can be within the limit.
    private long[] thresholds = new long[0];
    private long rowsSeen;
    private int rowsKept;
    private boolean standsAside;

    public GroupLimitOperator(WindowGroupLimit plan, TaskContext context, Operator next) {
        super(context, next);
        this.plan = plan;
        types = new ArrayList<>(plan.types());
        types.add(SimpleType.INT);
        order = new KeyOrder(plan.orderBy(), types);
        List<Ordering> keys = new ArrayList<>(List.of(new Ordering(types.size() - 1, true, true)));
        keys.addAll(plan.orderBy());
        byGroupAndOrder = new KeyOrder(keys, types);
        groups = plan.partitionBy().isEmpty() ? null : GroupTable.of(Keys.pick(types, plan.partitionBy()), 0);
        memory = context.newPool();
        buffer = new BatchBuilder(types, 0);
    }

    @Override
    public void push(Batch batch) {
        if (standsAside) {
            emit(batch);
            return;
        }
        admit(batch);
        rowsSeen += batch.size();
        boolean fits = memory.tryResize(2 * buffer.bytes()
                + (long) RowSorter.BYTES_PER_ROW * buffer.size()
                + (long) Long.BYTES * thresholds.length
                + (groups == null ? 0 : groups.bytes()));
        if (!fits || buffer.size() >= 2L * rowsKept + (long) BATCHES_BEFORE_FIRST_CUT * context.batchSize()) {
            cut();
            if (!fits || (rowsSeen >= (long) BATCHES_ON_TRIAL * context.batchSize() && rowsKept > rowsSeen / 3)) {
                flush();
                groups = null;
                thresholds = new long[0];
                standsAside = true;
            }
        }
    }

    private void admit(Batch batch) {
        int size = batch.size();
        long[] numbers = scratch.longs(size);
        if (groups == null) {
            Arrays.fill(numbers, 0, size, 0);
        } else {
            int[] found = groups.groupsOf(new Batch(Keys.pick(batch.columns(), plan.partitionBy()), size), scratch);
            for (int i = 0; i < size; i++) {
                numbers[i] = found[i];
            }
        }
        int known = thresholds.length;
        int groupCount = groups == null ? 1 : groups.size();
        if (known < groupCount) {
            thresholds = Arrays.copyOf(thresholds, 2 * groupCount);
            Arrays.fill(thresholds, known, thresholds.length, Long.MAX_VALUE);
        }
        long[] prefixes = prefixes(batch, scratch);
        for (int i = 0; plan.limit() == 1 && i < size; i++) {
            thresholds[(int) numbers[i]] = Math.min(thresholds[(int) numbers[i]], prefixes[i]);
        }
        int[] rows = scratch.ints(size);
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = i;
            count += prefixes[i] <= thresholds[(int) numbers[i]] ? 1 : 0;
        }
        List<Vector> columns = new ArrayList<>(batch.columns());
        columns.add(new LongVector(numbers, null, size));
        buffer.append(new Batch(columns, size), rows, 0, count);
    }

    private long[] prefixes(Batch batch, Scratch work) {
        return order.prefixes(batch.column(plan.orderBy().getFirst().position()), work);
    }

    private void cut() {
        if (plan.limit() == 1) {
            dropBeaten();
        }
        // What is left then ties with its group's first row, as far as prefixes tell.
        if (plan.limit() != 1 || buffer.size() > 2L * (groups == null ? 1 : groups.size())) {
            cutBySorting();
        }
        rowsKept = buffer.size();
    }

    /// With a limit of one, each group's threshold is that of its best row so far.
    private void dropBeaten() {
        Batch rows = buffer.build();
        Scratch heap = new Scratch();
        long[] numbers = ((LongVector) rows.columns().getLast()).values();
        long[] prefixes = prefixes(rows, heap);
        int[] kept = new int[rows.size()];
        int count = 0;
        for (int row = 0; row < rows.size(); row++) {
            kept[count] = row;
            count += prefixes[row] <= thresholds[(int) numbers[row]] ? 1 : 0;
        }
        buffer = new BatchBuilder(types, count);
        buffer.append(rows, kept, 0, count);
    }

    /// The sort is stable, so rows that tie stay in the order in which they came.
    private void cutBySorting() {
        Batch rows = buffer.build();
        Scratch heap = new Scratch();
        List<FlatVector> keys = byGroupAndOrder.keysOf(rows, heap);
        int[] sorted = RowSorter.sort(byGroupAndOrder, keys, rows.size());
        long[] numbers = ((LongVector) keys.getFirst()).values();
        long[] prefixes = prefixes(rows, heap);
        int count = 0;
        for (int i = 0, previous = 0, place = 0, rank = 0; i < rows.size(); i++) {
            int row = sorted[i];
            if (i == 0 || numbers[row] != numbers[previous]) {
                place = 0;
                rank = 0;
            }
            place++;
            if (rank <= plan.limit()
                    && (place == 1
                            || plan.kind() == Rank.ROW_NUMBER
                            || byGroupAndOrder.compare(keys, row, keys, previous, 1) != 0)) {
                rank = plan.kind() == Rank.DENSE_RANK ? rank + 1 : place;
            }
            if (rank <= plan.limit()) {
                sorted[count++] = row;
                if ((plan.kind() == Rank.DENSE_RANK ? rank : place) >= plan.limit()) {
                    thresholds[(int) numbers[row]] = prefixes[row];
                }
            }
            previous = row;
        }
        buffer = new BatchBuilder(types, count);
        buffer.append(rows, sorted, 0, count);
    }

    private void flush() {
        Batch rows = new Batch(buffer.build().columns().subList(0, types.size() - 1), buffer.size());
        buffer = new BatchBuilder(types, 0);
        emitAll(rows.size(), context.batchSize(), (from, count) -> rows.slice(from, count, scratch));
        memory.resize(0);
    }

    @Override
    protected void drain() {
        if (buffer.size() > 0) {
            cut();
            flush();
        }
    }
}
