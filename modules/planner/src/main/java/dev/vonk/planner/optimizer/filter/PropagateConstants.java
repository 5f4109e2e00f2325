package dev.vonk.planner.optimizer.filter;

import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.optimizer.Rule;
import dev.vonk.planner.optimizer.expression.SimplifyExpressions;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Where a filter has `a = 5`, its other terms may read 5 for `a`: they matter only for the rows where that holds.
/// Terms that can fail stay as they are, since they might then fail on other rows.
public final class PropagateConstants implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Filter(LogicalPlan input, And condition)) || Expressions.isVolatile(condition)) {
            return node;
        }
        List<Expression> conjuncts = Expressions.conjuncts(condition);
        Map<Column, Expression> constants = new HashMap<>();
        Set<Expression> sources = new HashSet<>();
        for (Expression conjunct : conjuncts) {
            Predicates.Comparison comparison = Predicates.Comparison.withLiteral(conjunct);
            if (comparison != null
                    && comparison.operator().equals(Call.EQUAL)
                    && comparison.value() instanceof Column column
                    && column.type().equals(comparison.other().type())
                    && Predicates.equalMeansIdentical(column.type())
                    && constants.putIfAbsent(column, comparison.other()) == null) {
                sources.add(conjunct);
            }
        }
        List<Expression> rewritten = Expressions.mapAll(
                conjuncts,
                each -> constants.isEmpty() || sources.contains(each) || Expressions.canFail(each)
                        ? each
                        : Expressions.substitute(each, constants));
        return rewritten == conjuncts
                ? node
                : Predicates.filter(
                        input, Expressions.conjuncts(SimplifyExpressions.simplify(Expressions.and(rewritten))));
    }
}
