package dev.vonk.exec.operator;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;

/// An operator that feeds another.
public abstract class Transform implements Operator {
    protected final TaskContext context;
    protected final Scratch scratch;
    private final Operator next;

    protected Transform(TaskContext context, Operator next) {
        this.context = context;
        this.scratch = context.scratch();
        this.next = next;
    }

    @Override
    public final void finish() {
        drain();
        next.finish();
    }

    @Override
    public boolean wantsMore() {
        return next.wantsMore();
    }

    /// Emits whatever was held back until the end of the input.
    protected void drain() {}

    protected final void emit(Batch batch) {
        if (batch.size() > 0) {
            next.push(batch);
        }
    }

    /// The next operator, for a helper that may push into it but must not finish it.
    protected final Operator downstream() {
        return Operator.of(next::push, next::wantsMore);
    }

    /// Emits `rows` rows that `slices` makes, `sliceSize` at a time.
    protected final void emitAll(int rows, int sliceSize, Slices slices) {
        for (int from = 0; from < rows && wantsMore(); from += sliceSize) {
            context.checkCancelled();
            long mark = scratch.mark();
            emit(slices.make(from, Math.min(sliceSize, rows - from)));
            scratch.release(mark);
        }
    }

    protected interface Slices {
        Batch make(int from, int count);
    }
}
