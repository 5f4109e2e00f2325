package dev.vonk.planner.optimizer.filter;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.And;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Or;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.optimizer.expression.SimplifyExpressions;
import java.util.List;
import java.util.Set;

/// Finds what an OR over both sides of a join implies for one side: `(a1 AND b1) OR (a2 AND b2)` is true only where
/// `a1 OR a2` is. The OR itself stays. Terms that can fail are left out, which only weakens what is derived.
final class DeriveFiltersFromDisjunctions {
    private DeriveFiltersFromDisjunctions() {}

    /// Conjuncts over `columns` alone that hold wherever `condition` does.
    static List<Expression> derive(Expression condition, Set<Column> columns) {
        return condition instanceof Or
                ? Expressions.conjuncts(SimplifyExpressions.simplify(weaken(condition, columns)))
                : List.of();
    }

    private static Expression weaken(Expression condition, Set<Column> columns) {
        return switch (condition) {
            case And(var terms) -> new And(Expressions.mapAll(terms, term -> weaken(term, columns)));
            case Or(var terms) -> new Or(Expressions.mapAll(terms, term -> weaken(term, columns)));
            default ->
                columns.containsAll(Expressions.columns(condition)) && Predicates.isHarmless(condition)
                        ? condition
                        : Literal.TRUE;
        };
    }
}
