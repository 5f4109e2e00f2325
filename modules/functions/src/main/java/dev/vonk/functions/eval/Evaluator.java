package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Evaluates one expression, whose columns are [Expression.Input]s, batch after batch. It belongs to one thread, and
/// remembers what it worked out for the dictionaries that it has met. Results live in the scratch that was passed.
public interface Evaluator {
    /// `partition` is what `spark_partition_id`, `monotonically_increasing_id` and `rand` see.
    static Evaluator of(Expression expression, int partition) {
        throw new UnsupportedOperationException();
    }

    /// Evaluates several expressions over whole batches, and what they have in common only once.
    static Projection ofAll(List<Expression> expressions, int partition) {
        throw new UnsupportedOperationException();
    }

    /// The boxed value of an expression that reads no column. This is how constants are folded.
    static @Nullable Object constant(Expression expression) {
        throw new UnsupportedOperationException();
    }

    /// The results for the selected rows alone, so with `rows.count()` entries.
    Vector evaluate(Batch batch, Selection rows, Scratch scratch);

    /// Those of `rows` for which this boolean expression is true.
    Selection select(Batch batch, Selection rows, Scratch scratch);

    interface Projection {
        Batch evaluate(Batch batch, Scratch scratch);
    }
}
