package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expressions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Runs a [Call#LET]: the body sees a batch that holds just the values.
record LetEvaluator(List<Evaluator> values, Evaluator body) implements Evaluator {
    static LetEvaluator of(List<Evaluator> values, Lambda lambda, int partition) {
        Map<Column, Input> inputs = new HashMap<>();
        for (Column parameter : lambda.parameters()) {
            inputs.put(parameter, new Input(inputs.size(), parameter.type(), true));
        }
        return new LetEvaluator(values, Evaluator.of(Expressions.substitute(lambda.body(), inputs), partition));
    }

    @Override
    public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
        Batch bound = new Batch(CallEvaluator.evaluateAll(values, batch, rows, scratch), rows.count());
        return body.evaluate(bound, Selection.all(rows.count()), scratch);
    }
}
