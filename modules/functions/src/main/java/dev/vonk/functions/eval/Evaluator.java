package dev.vonk.functions.eval;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Evaluates one expression, whose columns are [Expression.Input]s, batch after batch. It belongs to one thread, and
/// remembers what it worked out for the dictionaries that it has met. Results live in the scratch that was passed.
public interface Evaluator {
    /// `partition` is what `spark_partition_id`, `monotonically_increasing_id` and `rand` see.
    static Evaluator of(Expression expression, int partition) {
        return new Compiler(partition, true, Map.of()).compile(expression);
    }

    /// Evaluates several expressions over whole batches, and what they have in common only once.
    static Projection ofAll(List<Expression> expressions, int partition) {
        return new SharingProjection(expressions, partition);
    }

    /// The boxed value of an expression that reads no column. This is how constants are folded.
    static @Nullable Object constant(Expression expression) {
        if (expression instanceof Literal literal) {
            return literal.value();
        }
        Vector value = of(expression, 0).evaluate(new Batch(List.of(), 1), Selection.all(1), new Scratch());
        return Values.get(expression.type(), value, 0);
    }

    /// The results for the selected rows alone, so with `rows.count()` entries.
    Vector evaluate(Batch batch, Selection rows, Scratch scratch);

    /// Those of `rows` for which this boolean expression is true.
    default Selection select(Batch batch, Selection rows, Scratch scratch) {
        return Vectors.whereTrue(evaluate(batch, rows, scratch), rows, scratch);
    }

    interface Projection {
        Batch evaluate(Batch batch, Selection rows, Scratch scratch);

        default Batch evaluate(Batch batch, Scratch scratch) {
            return evaluate(batch, Selection.all(batch.size()), scratch);
        }
    }
}
