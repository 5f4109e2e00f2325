package dev.vonk.planner.optimizer.expression;

import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.Plans;
import dev.vonk.plan.optimization.Optimization;
import dev.vonk.planner.optimizer.Rule;
import java.util.List;

/// Applies the [ExpressionRule]s to every expression, from the leaves up, until none applies.
public final class SimplifyExpressions implements Rule.Local {
    private record Named(Optimization name, ExpressionRule rule) {}

    private static final List<Named> RULES = List.of(
            new Named(Optimization.FOLD_CONSTANTS, new FoldConstants()),
            new Named(Optimization.PROPAGATE_NULLS, new PropagateNulls()),
            new Named(Optimization.REMOVE_NULL_TESTS, new RemoveNullTests()),
            new Named(Optimization.SIMPLIFY_CONNECTIVES, new SimplifyConnectives()),
            new Named(Optimization.PUSH_DOWN_NEGATIONS, new PushDownNegations()),
            new Named(Optimization.SIMPLIFY_CONDITIONALS, new SimplifyConditionals()),
            new Named(Optimization.UNWRAP_CASTS, new UnwrapCasts()),
            new Named(Optimization.FACTOR_DISJUNCTIONS, new FactorDisjunctions()),
            new Named(Optimization.MERGE_EQUALITIES_INTO_LISTS, new MergeEqualitiesIntoLists()),
            new Named(Optimization.SHORTEN_LISTS, new ShortenLists()),
            new Named(Optimization.DECIDE_SELF_COMPARISONS, new DecideSelfComparisons()),
            new Named(Optimization.UNWRAP_BOOLEAN_COMPARISONS, new UnwrapBooleanComparisons()),
            new Named(Optimization.PUSH_COMPARISONS_INTO_BRANCHES, new PushComparisonsIntoBranches()),
            new Named(Optimization.CONDITIONALS_TO_CONDITIONS, new ConditionalsToConditions()),
            new Named(Optimization.EXTRACT_FROM_CONSTRUCTORS, new ExtractFromConstructors()),
            new Named(Optimization.YEARS_TO_DATE_RANGES, new YearsToDateRanges()),
            new Named(Optimization.REMOVE_REPEATED_CALLS, new RemoveRepeatedCalls()),
            new Named(Optimization.FLATTEN_CONCATENATIONS, new FlattenConcatenations()),
            new Named(Optimization.COLLAPSE_CASTS, new CollapseCasts()));

    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        return Plans.mapExpressions(node, SimplifyExpressions::simplify);
    }

    public static Expression simplify(Expression expression) {
        if (expression instanceof Column || expression instanceof Literal) {
            return expression;
        }
        Expression current = Expressions.mapChildren(expression, SimplifyExpressions::simplify);
        for (Named each : RULES) {
            Expression rewritten = each.rule.rewrite(current);
            if (rewritten != current && each.name.applies()) {
                return simplify(rewritten);
            }
        }
        return current;
    }
}
