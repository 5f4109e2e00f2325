package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.When;
import dev.vonk.planner.algebra.Predicates;
import java.util.ArrayList;
import java.util.List;

/// Drops the branches of CASE and the values of COALESCE that can never be chosen.
final class SimplifyConditionals implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        return switch (expression) {
            case Case conditional -> simplify(conditional);
            case Expression.Coalesce coalesce -> simplify(coalesce);
            default -> expression;
        };
    }

    private static Expression simplify(Case conditional) {
        List<When> branches = new ArrayList<>();
        Expression otherwise = conditional.otherwise();
        for (When branch : conditional.branches()) {
            if (branch.condition().equals(Literal.TRUE)) {
                otherwise = branch.result();
                break;
            }
            if (!Predicates.isNeverTrue(branch.condition())) {
                branches.add(branch);
            }
        }
        if (branches.isEmpty()) {
            return otherwise;
        }
        return branches.size() == conditional.branches().size()
                ? conditional
                : new Case(List.copyOf(branches), otherwise);
    }

    private static Expression simplify(Expression.Coalesce coalesce) {
        List<Expression> values = new ArrayList<>();
        for (Expression value : coalesce.values()) {
            if (!(value instanceof Literal && value.nullable())) {
                values.add(value);
            }
            if (!value.nullable()) {
                break;
            }
        }
        return switch (values.size()) {
            case 0 -> new Literal(coalesce.type(), null);
            case 1 -> values.getFirst();
            default ->
                values.size() == coalesce.values().size() ? coalesce : new Expression.Coalesce(List.copyOf(values));
        };
    }
}
