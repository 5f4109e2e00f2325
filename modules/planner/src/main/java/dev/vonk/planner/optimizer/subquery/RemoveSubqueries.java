package dev.vonk.planner.optimizer.subquery;

import dev.vonk.data.error.VonkException;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Column;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Expression.Subquery;
import dev.vonk.plan.expression.Expression.SubqueryKind;
import dev.vonk.plan.expression.Expressions;
import dev.vonk.plan.logical.JoinKind;
import dev.vonk.plan.logical.LogicalPlan;
import dev.vonk.plan.logical.LogicalPlan.Filter;
import dev.vonk.plan.logical.LogicalPlan.Join;
import dev.vonk.plan.logical.Plans;
import dev.vonk.planner.algebra.Predicates;
import dev.vonk.planner.algebra.Projections;
import dev.vonk.planner.optimizer.Rule;
import dev.vonk.planner.optimizer.expression.PushDownNegations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Turns every subquery into a join, the innermost first. This rule decides which input each subquery is joined to;
/// [SubqueryJoins] makes the joins.
public final class RemoveSubqueries implements Rule.Local {
    @Override
    public LogicalPlan rewrite(LogicalPlan node) {
        if (node instanceof Join join
                && !Decorrelated.outerColumns(join.right(), join.left()).isEmpty()) {
            return Projections.select(apply(LateralJoins.decorrelate(join)), node.output());
        }
        if (Plans.expressions(node).stream().noneMatch(Expressions::hasSubquery)) {
            return node;
        }
        LogicalPlan result = switch (node) {
            case Filter(var input, var condition) -> rewriteFilter(input, Expressions.conjuncts(condition));
            case Join join
            when join.kind() == JoinKind.INNER ->
                rewriteFilter(
                        join.with(join.left(), join.right(), Literal.TRUE), Expressions.conjuncts(join.condition()));
            case Join join -> rewriteCondition(join);
            default -> {
                SubqueryJoins joins = new SubqueryJoins(Plans.inputs(node).getFirst(), this);
                LogicalPlan replaced = Plans.mapExpressions(node, joins::replaceIn);
                yield Plans.mapInputs(replaced, _ -> joins.plan());
            }
        };
        return Projections.select(result, node.output());
    }

    /// Plain conjuncts come first and then EXISTS and IN, as in Spark. A plain one that can fail, or is volatile,
    /// does not overtake a scalar subquery.
    private LogicalPlan rewriteFilter(LogicalPlan input, List<Expression> conjuncts) {
        List<Expression> plain = new ArrayList<>();
        List<Expression> tests = new ArrayList<>();
        List<Expression> rest = new ArrayList<>();
        for (Expression conjunct : conjuncts) {
            if (asTest(conjunct) != null) {
                tests.add(conjunct);
            } else if (!Expressions.hasSubquery(conjunct) && (rest.isEmpty() || Predicates.isHarmless(conjunct))) {
                plain.add(conjunct);
            } else {
                rest.add(conjunct);
            }
        }
        SubqueryJoins joins = new SubqueryJoins(Predicates.filter(input, plain), this);
        for (Expression test : tests) {
            joins.keepWhere(Objects.requireNonNull(asTest(test)), test instanceof Subquery);
        }
        List<Expression> replaced = Expressions.mapAll(rest, joins::replaceIn);
        return Predicates.filter(joins.plan(), replaced);
    }

    /// The EXISTS or IN subquery that `conjunct` is or negates.
    private static @Nullable Subquery asTest(Expression conjunct) {
        Expression negated = Predicates.argumentOf(Call.NOT, conjunct);
        return (negated == null ? conjunct : negated) instanceof Subquery subquery
                        && subquery.kind() != SubqueryKind.SCALAR
                ? subquery
                : null;
    }

    /// A subquery in the condition of an outer, semi or anti join is computed on the side whose columns it uses.
    private LogicalPlan rewriteCondition(Join join) {
        SubqueryJoins left = new SubqueryJoins(join.left(), this);
        SubqueryJoins right = new SubqueryJoins(join.right(), this);
        Expression condition = replaceOnSides(join.condition(), left, right);
        return join.with(left.plan(), right.plan(), condition);
    }

    private static Expression replaceOnSides(Expression expression, SubqueryJoins left, SubqueryJoins right) {
        Set<Column> used = new HashSet<>();
        var _ = Expressions.transformUp(expression, node -> {
            if (node instanceof Subquery) {
                Expressions.collectColumns(node, used);
            }
            return node;
        });
        if (Collections.disjoint(used, left.plan().output())) {
            return right.replaceIn(expression);
        }
        if (Collections.disjoint(used, right.plan().output())) {
            return left.replaceIn(expression);
        }
        if (expression instanceof Subquery) {
            throw VonkException.analysis(
                    "UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_EXPRESSION_IN_JOIN_CONDITION",
                    "A subquery in the condition of an outer, semi or anti join can use the columns of one side only.");
        }
        Expression opened = new PushDownNegations().rewrite(expression);
        return Expressions.mapChildren(opened, child -> replaceOnSides(child, left, right));
    }
}
