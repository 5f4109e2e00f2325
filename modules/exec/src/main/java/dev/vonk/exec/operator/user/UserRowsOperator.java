package dev.vonk.exec.operator.user;

import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.exec.operator.Operator;
import dev.vonk.exec.operator.TaskContext;
import dev.vonk.exec.operator.Transform;
import dev.vonk.exec.window.Changes;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.plan.physical.PhysicalPlan.UserRows;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// Runs a typed operation. Code that goes row by row is called for each batch. Other code pulls a whole partition or
/// group from an iterator, while batches are pushed here, so it runs on a thread of its own.
public final class UserRowsOperator extends Transform {
    private final UserRows plan;
    private final BatchCode.Rows.Instance code;
    private final Evaluator.Projection rows;
    private final @Nullable Changes groups;
    private @Nullable Handover handover;
    /// How many results the code has written since a batch was last taken.
    private int written;

    public UserRowsOperator(UserRows plan, TaskContext context, Operator next) {
        super(context, next);
        this.plan = plan;
        code = plan.code().open();
        rows = Evaluator.ofAll(plan.rows(), context.partition());
        groups = plan.key() == null
                ? null
                : new Changes(List.of(plan.key()), plan.input().types());
    }

    @Override
    public void push(Batch batch) {
        List<Vector> inputs = rows.evaluate(batch, scratch).columns();
        ObjectRows.Chunk chunk = guarded(() -> decode(batch, inputs));
        if (!plan.code().rowByRow()) {
            handover().give(chunk, this::emitMarked);
            return;
        }
        Iterator<?> results = guarded(() -> code.call(null, List.of(new ObjectRows(chunk).all())));
        for (boolean more = true; more && wantsMore(); ) {
            context.checkCancelled();
            more = guarded(() -> fill(results));
            emitMarked(take());
        }
    }

    @Override
    public boolean wantsMore() {
        return super.wantsMore() && (handover == null || !handover.isOver());
    }

    @Override
    protected void drain() {
        // A function over a partition runs even if that is empty.
        if (handover != null || (!plan.code().rowByRow() && groups == null && wantsMore())) {
            handover().end(this::emitMarked);
        }
    }

    /// Returns whether more results are wanted.
    private boolean emitMarked(Batch results) {
        long mark = scratch.mark();
        emit(results);
        scratch.release(mark);
        return super.wantsMore();
    }

    private ObjectRows.Chunk decode(Batch batch, List<Vector> inputs) {
        @Nullable Object[] values = code.decode(0, inputs.getFirst(), scratch);
        Integer key = plan.key();
        if (groups == null || key == null) {
            return new ObjectRows.Chunk(values, new byte[0], new Object[0]);
        }
        byte[] marks = new byte[batch.size()];
        if (inputs.size() == 2) {
            @Nullable Object[] others = code.decode(1, inputs.getLast(), scratch);
            for (int row = 0; row < marks.length; row++) {
                if (inputs.getFirst().isNull(row)) {
                    values[row] = others[row];
                    marks[row] = ObjectRows.SECOND_INPUT;
                }
            }
        }
        Selection starts = groups.in(batch, scratch);
        @Nullable Object[] keys = new Object[batch.size()];
        @Nullable Object[] found = code.decode(inputs.size(), batch.column(key).take(starts, scratch), scratch);
        for (int i = 0; i < starts.count(); i++) {
            marks[starts.rows()[i]] |= ObjectRows.STARTS_GROUP;
            keys[starts.rows()[i]] = found[i];
        }
        return new ObjectRows.Chunk(values, marks, keys);
    }

    private Handover handover() {
        if (handover == null) {
            handover = new Handover(context, own -> guarded(() -> pull(own)));
            context.onClose(handover::abandon);
        }
        return handover;
    }

    /// The life of the user's thread.
    private Handover pull(Handover task) throws Exception {
        Thread own = Thread.currentThread();
        ObjectRows input = new ObjectRows(() -> {
            // A limit further on may be content with these. The user's code may also read from another thread.
            if (Thread.currentThread().equals(own) && written > 0) {
                task.deliver(take());
            }
            return task.receive();
        });
        if (groups == null) {
            pour(code.call(null, List.of(input.all())), task);
        }
        while (groups != null && input.nextGroup()) {
            pour(code.call(input.key(), input.group(plan.rows().size())), task);
        }
        task.deliver(take());
        return task;
    }

    private void pour(Iterator<?> results, Handover task) {
        while (fill(results)) {
            task.deliver(take());
        }
    }

    /// Writes results until a batch is full, and returns whether it is.
    private boolean fill(Iterator<?> results) {
        int most = context.batchSize();
        while (written < most && results.hasNext()) {
            code.write(results.next());
            written++;
        }
        return written == most;
    }

    private Batch take() {
        written = 0;
        return code.written();
    }

    private <T> T guarded(Callable<T> work) {
        return BatchCode.guarded(plan.code().name(), code.loader(), work);
    }
}
