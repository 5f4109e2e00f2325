package dev.vonk.exec.operator;

import dev.vonk.data.vector.Batch;

/// One step of a pipeline. Batches are pushed in, and the operator pushes what it makes into the next one.
public interface Operator {
    /// The batch has at least one row, and is valid only during the call.
    void push(Batch batch);

    /// There is no more input: push what was held back, and finish the next operator.
    void finish();

    /// False once further input would change nothing, as after a limit is reached.
    boolean wantsMore();
}
