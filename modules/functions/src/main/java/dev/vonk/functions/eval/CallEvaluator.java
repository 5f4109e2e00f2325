package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Bitmaps;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.functions.declare.Registry;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Evaluates a call's arguments and runs its kernel: once for the whole batch if they are all constants.
final class CallEvaluator implements Evaluator {
    private final Site site;
    private final List<Evaluator> arguments;
    /// A strict call's later arguments that can fail must not see the rows for which an earlier one is null.
    private final boolean guardsArguments;

    private @Nullable Kernel kernel;

    CallEvaluator(Site site, List<Evaluator> arguments) {
        this.site = site;
        this.arguments = arguments;
        boolean guards = false;
        for (int i = 1; site.call().traits().strict() && i < arguments.size(); i++) {
            Expression argument = site.call().argument(i);
            guards |= !isInert(argument) && Expressions.canFail(argument);
        }
        guardsArguments = guards;
    }

    static List<Vector> evaluateAll(List<Evaluator> evaluators, Batch batch, Selection rows, Scratch scratch) {
        List<Vector> values = new ArrayList<>(evaluators.size());
        for (Evaluator evaluator : evaluators) {
            values.add(evaluator.evaluate(batch, rows, scratch));
        }
        return values;
    }

    @Override
    public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
        if (rows.isEmpty()) {
            return VectorBuilder.of(site.type(), 0).build();
        }
        List<Vector> values = arguments(batch, rows, scratch);
        return isConstant(values)
                ? new ConstantVector(once(values, scratch), rows.count())
                : kernel().apply(values, rows.count(), scratch);
    }

    @Override
    public Selection select(Batch batch, Selection rows, Scratch scratch) {
        if (rows.isEmpty()) {
            return rows;
        }
        List<Vector> values = arguments(batch, rows, scratch);
        if (!isConstant(values)) {
            return kernel().select(values, rows, scratch);
        }
        LongVector truth = (LongVector) once(values, scratch);
        return !truth.isNull(0) && truth.values()[0] != 0 ? rows : Selection.all(0);
    }

    private List<Vector> arguments(Batch batch, Selection rows, Scratch scratch) {
        if (!guardsArguments) {
            return evaluateAll(arguments, batch, rows, scratch);
        }
        List<Vector> values = new ArrayList<>(arguments.size());
        long[] nulls = null;
        for (Evaluator argument : arguments) {
            Vector value;
            if (nulls == null || isInert(site.call().argument(values.size()))) {
                value = argument.evaluate(batch, rows, scratch);
            } else {
                Selection present = Selection.notNull(nulls, rows.count(), scratch);
                Vector dense = argument.evaluate(batch, rows.narrow(present, scratch), scratch);
                value = Vectors.spread(site.type(values.size()), dense, present, nulls, rows.count(), scratch);
            }
            values.add(value);
            if (values.size() < arguments.size()) {
                nulls = Bitmaps.or(nulls, Vectors.nulls(value, scratch), rows.count(), scratch);
            }
        }
        return values;
    }

    /// Whether evaluating the argument runs no code. A lambda's body runs in the kernel.
    private static boolean isInert(Expression argument) {
        return argument instanceof Literal || argument instanceof Lambda;
    }

    private boolean isConstant(List<Vector> values) {
        for (Vector value : values) {
            if (!(value instanceof ConstantVector)) {
                return false;
            }
        }
        // As in Spark, a user's function runs for each row, as many that call themselves deterministic are not.
        return !site.call().traits().isVolatile() && site.call().code() == null;
    }

    private FlatVector once(List<Vector> constants, Scratch scratch) {
        // As flat vectors of one row they use the same loop as columns do, so folding generates no loop of its own.
        List<Vector> single = new ArrayList<>(constants.size());
        for (Vector constant : constants) {
            FlatVector value = ((ConstantVector) constant).value();
            single.add(value.size() == 1 ? value : value.take(Selection.all(1), scratch));
        }
        return kernel().apply(single, 1, scratch).flatten(scratch);
    }

    private Kernel kernel() {
        if (kernel == null) {
            kernel = Registry.kernel(site);
        }
        return kernel;
    }
}
