package dev.vonk.functions.eval;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.Vector;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Lambda;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.optimization.Optimization;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Evaluates several expressions, and what occurs in them more than once only once.
///
/// Nothing is hoisted. A common part is remembered when it happens to be evaluated for the whole batch, so one that
/// occurs only in conditional branches still sees only their rows.
final class SharingProjection implements Evaluator.Projection {
    /// Hashing a part takes as long as the part is large, so a long chain is not searched to its end.
    private static final int DEEPEST_SEARCH = 200;

    private final List<Evaluator> outputs = new ArrayList<>();
    private final List<Shared> commonParts;

    SharingProjection(List<Expression> expressions, int partition) {
        Set<Expression> seen = new HashSet<>();
        Map<Expression, Shared> repeated = new HashMap<>();
        for (Expression expression : expressions) {
            findRepeats(expression, 0, seen, repeated);
        }
        Compiler compiler = new Compiler(partition, true, repeated);
        for (Expression expression : expressions) {
            outputs.add(compiler.compile(expression));
        }
        commonParts = List.copyOf(repeated.values());
    }

    private static void findRepeats(
            Expression expression, int depth, Set<Expression> seen, Map<Expression, Shared> repeated) {
        if (depth > DEEPEST_SEARCH
                || expression instanceof Input
                || expression instanceof Literal
                || expression instanceof Lambda) {
            return;
        } else if (!seen.add(expression)
                && !Expressions.isVolatile(expression)
                && Optimization.SHARE_COMMON_SUBEXPRESSIONS.applies()) {
            repeated.putIfAbsent(expression, new Shared());
            return;
        }
        for (Expression child : Expressions.children(expression)) {
            findRepeats(child, depth + 1, seen, repeated);
        }
    }

    @Override
    public Batch evaluate(Batch batch, Selection rows, Scratch scratch) {
        for (Shared part : commonParts) {
            part.value = null;
        }
        return new Batch(CallEvaluator.evaluateAll(outputs, batch, rows, scratch), rows.count());
    }

    static final class Shared implements Evaluator {
        private @Nullable Evaluator definition;
        private @Nullable Vector value;

        boolean isDefined() {
            return definition != null;
        }

        Shared define(Evaluator evaluator) {
            definition = evaluator;
            return this;
        }

        @Override
        public Vector evaluate(Batch batch, Selection rows, Scratch scratch) {
            if (value != null) {
                return value.take(rows, scratch);
            }
            Vector result = Objects.requireNonNull(definition).evaluate(batch, rows, scratch);
            value = rows.isAll(batch.size()) ? result : null;
            return result;
        }
    }
}
