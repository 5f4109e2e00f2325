package dev.vonk.planner.physical;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.expression.WindowCall.Rank;
import dev.vonk.plan.expression.WindowCall.Ranking;
import dev.vonk.plan.logical.LogicalPlan.Window;
import dev.vonk.plan.logical.LogicalPlan.WindowMeasure;
import dev.vonk.planner.algebra.Predicates;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A filter on a window's rank, which keeps only the first rows of each partition. A row's rank depends on the rows
/// before it alone, so the others can be dropped before they are shuffled and sorted.
record RankLimit(Rank kind, int most) {
    private static final Set<Rank> COUNTED_FROM_START = Set.of(Rank.ROW_NUMBER, Rank.RANK, Rank.DENSE_RANK);
    private static final int LARGEST = 10_000;

    static @Nullable RankLimit of(Window window, Expression condition) {
        Map<Expression, Rank> ranks = new HashMap<>();
        for (WindowMeasure measure : window.measures()) {
            if (!(measure.call() instanceof Ranking ranking) || !COUNTED_FROM_START.contains(ranking.kind())) {
                return null;
            }
            ranks.put(measure.column(), ranking.kind());
        }
        if (window.orderBy().isEmpty() || Expressions.isVolatile(condition)) {
            return null;
        }
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            Predicates.Comparison comparison = Predicates.Comparison.withLiteral(conjunct);
            if (comparison != null
                    && ranks.get(comparison.value()) instanceof Rank kind
                    && ((Literal) comparison.other()).value() instanceof Long bound
                    && !comparison.operator().startsWith(Call.GREATER)
                    && bound <= LARGEST) {
                return new RankLimit(kind, (int)
                        Math.max(1, comparison.operator().equals(Call.LESS) ? bound - 1 : bound));
            }
        }
        return null;
    }
}
