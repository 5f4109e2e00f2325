package dev.vonk.planner.optimizer.filter;

import dev.vonk.data.type.Layout;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.InList;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.planner.optimizer.Rule;
import dev.vonk.planner.statistics.Estimate;
import dev.vonk.planner.statistics.Estimator;
import dev.vonk.planner.statistics.Selectivity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Puts first the conjuncts that drop the most rows for the least work, so that the later ones, and the columns that
/// only they read, see fewer. Conjuncts that can fail go last in their written order, behind all their guards.
public record OrderConjuncts(Estimator estimator) implements Rule.Local {
    /// The work of reading a column, in units of one call.
    private static final int READ_NUMBER = 4;

    private static final int READ_OTHER = 8;

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (!(node instanceof Filter(LogicalPlan input, And condition)) || Expressions.isVolatile(condition)) {
            return node;
        }
        // The bounds of a range read one column, so they are ranked together and stay together.
        Map<Set<Column>, List<Expression>> groups = new LinkedHashMap<>();
        List<Expression> failing = new ArrayList<>();
        for (Expression conjunct : Expressions.conjuncts(condition)) {
            if (Expressions.canFail(conjunct)) {
                failing.add(conjunct);
            } else {
                groups.computeIfAbsent(Expressions.columns(conjunct), _ -> new ArrayList<>())
                        .add(conjunct);
            }
        }
        Estimate rows = estimator.estimate(input);
        List<Expression> ordered = new ArrayList<>();
        groups.values().stream()
                .map(group -> Map.entry(group, work(Expressions.and(group)) / (1.01 - Selectivity.of(group, rows))))
                .sorted(Map.Entry.comparingByValue())
                .forEach(ranked -> ordered.addAll(ranked.getKey()));
        ordered.addAll(failing);
        return new Filter(input, Expressions.and(ordered));
    }

    private static double work(Expression expression) {
        return calls(expression)
                + Expressions.columns(expression).stream()
                        .mapToInt(column -> column.type().layout() == Layout.LONG ? READ_NUMBER : READ_OTHER)
                        .sum();
    }

    private static int calls(Expression expression) {
        return (expression instanceof Call || expression instanceof InList ? 1 : 0)
                + Expressions.children(expression).stream()
                        .mapToInt(OrderConjuncts::calls)
                        .sum();
    }
}
