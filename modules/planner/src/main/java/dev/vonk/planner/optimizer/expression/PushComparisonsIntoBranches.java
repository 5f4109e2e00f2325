package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Case;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.When;
import dev.vonk.planner.algebra.Predicates;
import java.util.List;

/// Compares each result of a CASE with the literal, where all are literals, so that the comparisons are folded and no
/// value is built.
final class PushComparisonsIntoBranches implements ExpressionRule {
    @Override
    public Expression rewrite(Expression expression) {
        Predicates.Comparison comparison = Predicates.Comparison.withLiteral(expression);
        if (comparison == null
                || !(comparison.value() instanceof Case(List<When> branches, Literal otherwise))
                || !Predicates.equalMeansIdentical(otherwise.type())
                || !branches.stream().allMatch(branch -> branch.result() instanceof Literal)) {
            return expression;
        }
        return new Case(
                branches.stream()
                        .map(branch -> new When(
                                branch.condition(),
                                Predicates.compare(comparison.operator(), branch.result(), comparison.other())))
                        .toList(),
                Predicates.compare(comparison.operator(), otherwise, comparison.other()));
    }
}
