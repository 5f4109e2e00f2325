package dev.vonk.planner.optimizer.filter;

import dev.vonk.data.Values;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Of several bounds on one side of a column, the tightest implies the others. If the lower lies above the upper, no
/// row can pass.
public final class MergeBounds implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Filter(LogicalPlan input, And condition)) || Expressions.isVolatile(condition)) {
            return node;
        }
        List<Expression> kept = new ArrayList<>();
        List<Bound> bounds = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            Bound bound = Bound.of(conjunct);
            if (bound == null) {
                kept.add(conjunct);
                continue;
            }
            if (bounds.stream().anyMatch(bound::contradicts) && Optimization.DETECT_CONTRADICTIONS.applies()) {
                return new Filter(input, Literal.FALSE);
            }
            Bound rival = bounds.stream().filter(bound::isOnSideOf).findFirst().orElse(null);
            if (rival == null || !Optimization.MERGE_BOUNDS.applies()) {
                bounds.add(bound);
                kept.add(conjunct);
            } else if (bound.isTighterThan(rival)) {
                // In the earlier place, where it guards all that the other did.
                bounds.set(bounds.indexOf(rival), bound);
                kept.set(kept.indexOf(rival.conjunct), conjunct);
            }
        }
        return kept.size() == condition.terms().size() ? node : Predicates.filter(input, kept);
    }

    /// @param side 1 for a lower bound, and -1 for an upper one
    private record Bound(Expression conjunct, Column column, Object value, int side, boolean isStrict) {
        static @Nullable Bound of(Expression conjunct) {
            Predicates.Comparison comparison = Predicates.Comparison.withLiteral(conjunct);
            Object value = comparison == null ? null : ((Literal) comparison.other()).value();
            return comparison != null
                            && value != null
                            && !comparison.isEquality()
                            && comparison.value() instanceof Column column
                            && Predicates.equalMeansIdentical(column.type())
                    ? new Bound(
                            conjunct,
                            column,
                            value,
                            comparison.operator().startsWith(Call.GREATER) ? 1 : -1,
                            !comparison.operator().endsWith("="))
                    : null;
        }

        boolean isOnSideOf(Bound other) {
            return column.equals(other.column) && side == other.side;
        }

        boolean isTighterThan(Bound other) {
            int beyond = side * Values.compare(value, other.value);
            return beyond > 0 || (beyond == 0 && isStrict);
        }

        boolean contradicts(Bound other) {
            return column.equals(other.column)
                    && side != other.side
                    && (isTighterThan(other) || (other.isStrict && Values.compare(value, other.value) == 0));
        }
    }
}
