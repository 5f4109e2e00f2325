package dev.vonk.exec.operator;

import dev.vonk.data.vector.Batch;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/// One step of a pipeline. Batches are pushed in, and the operator pushes what it makes into the next one.
public interface Operator {
    /// The batch has at least one row, and is valid only during the call.
    void push(Batch batch);

    /// There is no more input: push what was held back, and finish the next operator.
    void finish();

    /// False once further input would change nothing, as after a limit is reached.
    boolean wantsMore();

    /// Hands every batch to `consumer`.
    static Operator of(Consumer<Batch> consumer) {
        return of(consumer, () -> true);
    }

    /// Finishing it does nothing.
    static Operator of(Consumer<Batch> consumer, BooleanSupplier wanted) {
        return new Operator() {
            @Override
            public void push(Batch batch) {
                consumer.accept(batch);
            }

            @Override
            public void finish() {}

            @Override
            public boolean wantsMore() {
                return wanted.getAsBoolean();
            }
        };
    }
}
