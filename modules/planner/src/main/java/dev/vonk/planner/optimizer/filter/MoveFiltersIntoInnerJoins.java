package dev.vonk.planner.optimizer.filter;

import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.optimizer.Rule;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/// Makes each conjunct of a filter the condition of the lowest inner join that has its columns. This much runs with
/// the optimizer off, because `FROM a, b, c WHERE ...` as a cross product would never finish.
public final class MoveFiltersIntoInnerJoins implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Filter(Join join, Expression condition)) || join.kind() != JoinKind.INNER) {
            return node;
        }
        Join result = join;
        List<Expression> kept = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            if (Predicates.isHarmless(conjunct)) {
                result = place(result, conjunct);
            } else {
                kept.add(conjunct);
            }
        }
        return Predicates.filter(result, kept);
    }

    private static Join place(Join join, Expression conjunct) {
        if (join.left() instanceof Join left
                && left.kind() == JoinKind.INNER
                && new HashSet<>(left.output()).containsAll(Expressions.columns(conjunct))) {
            return join.with(place(left, conjunct), join.right(), join.condition());
        }
        List<Expression> all = new ArrayList<>(Expressions.conjuncts(join.condition()));
        all.add(conjunct);
        return join.with(join.left(), join.right(), Expressions.and(all));
    }
}
